import { join } from 'node:path';
import {
  type Environment,
  OWNER_TOKEN,
  readProcessSettings,
  recordAddress,
  runServices,
  SERVICE_NAMES,
} from '@shadowright/shared';
import { type CommonOptions, environment, namesChain } from '../environment.ts';
import { loadServices, stopOnSignal } from '../services.ts';
import { paint, print, printJson } from '../terminal.ts';

export async function up(options: CommonOptions & { sandbox?: boolean }): Promise<void> {
  const configured = environment(options);
  const [services, sandbox] = await Promise.all([
    loadServices(...SERVICE_NAMES),
    options.sandbox || !namesChain(configured) ? startDemoSandbox(configured) : undefined,
  ]);
  const env = { ...configured, LOG_LEVEL: configured.LOG_LEVEL ?? 'warn', ...sandbox?.env };
  const running = await runServices(services, { env });
  stopOnSignal(running, sandbox);
  await recordAddress(readProcessSettings(env).DATA_DIR, running.url);

  const { url, network } = running;
  const link = `${url}/#token=${running.keys.secret(OWNER_TOKEN)}`;
  if (options.json) return printJson({ url, link, network });
  print(
    paint(
      'bold',
      sandbox
        ? 'Shadowright is shadowing synthetic wallets in the sandbox.'
        : `Shadowright is up on ${network}.`,
    ),
    '',
    `  Licence Board  ${paint('cyan', link)}`,
    `  API            ${url}/openapi.json (with the link's token)`,
    '',
    paint('dim', 'The link signs you in as the operator: keep it to yourself.'),
    paint(
      'dim',
      sandbox ? 'For real wallets, set TATUM_API_KEY in .env.' : 'Add a wallet with "shadowright watch".',
    ),
  );
}

async function startDemoSandbox(env: Environment): Promise<{ env: Environment; stop(): Promise<void> }> {
  const { startSandbox } = await import('@shadowright/sandbox');
  const sandbox = await startSandbox({ dataDir: join(readProcessSettings(env).DATA_DIR, 'sandbox') });
  return { ...sandbox, env: { ...sandbox.env, SCOUT_EVERY_DAYS: env.SCOUT_EVERY_DAYS ?? '1' } };
}
