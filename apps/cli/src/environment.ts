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
