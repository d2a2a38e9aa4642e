import { existsSync } from 'node:fs';
import { type Environment, withEnvFile } from '@shadowright/shared/settings';

export interface CommonOptions {
  json?: boolean;
  data?: string;
  port?: number;
}

/** Flags, over the process's variables, over `.env` in the working folder. */
export function environment(options: CommonOptions = {}): Environment {
  const env = existsSync('.env') ? withEnvFile('.env', process.env) : process.env;
  return { ...env, DATA_DIR: options.data ?? env.DATA_DIR, PORT: options.port?.toString() ?? env.PORT };
}

/** Whether anything points at a chain. If nothing does, `up` runs the sandbox. */
export function namesChain(env: Environment): boolean {
  const isRealNetwork = !!env.SUI_NETWORK?.trim() && env.SUI_NETWORK.trim() !== 'sandbox';
  return isRealNetwork || [env.TATUM_API_KEY, env.SUI_GRAPHQL_URL, env.WATCH].some((value) => value?.trim());
}
