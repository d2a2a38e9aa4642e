import {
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
  const [services, demo] = await Promise.all([
    loadServices(...SERVICE_NAMES),
    options.sandbox || !namesChain(configured)
      ? import('../demo/start-demo.ts').then(({ startDemo }) => startDemo(configured))
      : undefined,
  ]);
  const env = { ...configured, LOG_LEVEL: configured.LOG_LEVEL ?? 'warn', ...demo?.env };
  const running = await runServices(services, { env });
  const token = running.keys.secret(OWNER_TOKEN);
  stopOnSignal(demo?.startAgent(running.url, token), running, demo);
  await recordAddress(readProcessSettings(env).DATA_DIR, running.url);

  const { url, network } = running;
  const link = `${url}/#token=${token}`;
  if (options.json) return printJson({ url, link, network });
  print(
    paint(
      'bold',
      demo
        ? 'Shadowright is shadowing synthetic wallets in the sandbox.'
        : `Shadowright is up on ${network}.`,
    ),
    '',
    `  Licence Board  ${paint('cyan', link)}`,
    `  API            ${url}/openapi.json (with the link's token)`,
    ...(demo
      ? [
          '',
          "An agent is about to do a busy person's weekly purchase. Their rent is due too: hand it over, and watch it be paid.",
          `  ${paint('cyan', `${url}/#/wallets/${demo.wallet}?token=${token}`)}`,
        ]
      : []),
    '',
    paint('dim', 'The link signs you in as the operator: keep it to yourself.'),
    paint(
      'dim',
      demo ? 'For real wallets, set TATUM_API_KEY in .env.' : 'Add a wallet with "shadowright watch".',
    ),
  );
}
