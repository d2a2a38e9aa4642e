import { DAY, HOUR } from '@shadowright/core';
import { judge } from '@shadowright/judge';
import { observer } from '@shadowright/observer';
import { predictor } from '@shadowright/predictor';
import {
  addBulkWallets,
  type Gateway,
  MAINNET_FLOOR,
  NO_PLAN_LIMITS,
  startGateway,
} from '@shadowright/sandbox';
import { decisions, openEmbedded, progress, runServices, startWatching } from '@shadowright/shared';
import { SimulatedClock } from '../../packages/shared/src/runtime/simulated-clock.ts';
import { scratchFolder, until } from './rig.ts';
import { atMost, type Row } from './row.ts';

const WALLETS = 100;
const SPAN_MS = 12 * HOUR;
const SPEED = 1000;
/** Two decisions a day for each wallet. */
const DECISION_EVERY_MS = 12 * HOUR;

interface Spent {
  polls: number;
  all: number;
}

/** The observer with its defaults and the free plan's credits, against a poller that asks for each wallet alone. */
export async function* measureCredits(): AsyncGenerator<Row> {
  yield* compare('by default', {});
  yield* compare('without burst polls', { POLL_BURST_MS: `${DAY}` });
}

async function* compare(how: string, settings: Record<string, string>): AsyncGenerator<Row> {
  await using stack = new AsyncDisposableStack();
  const clock = new SimulatedClock({ start: Date.UTC(2027, 0, 1, 1), speed: SPEED });
  const gateway = stack.adopt(await startGateway({ clock, limits: NO_PLAN_LIMITS }), (open) => open.stop());
  const future = { decisions: 4, everyMs: DECISION_EVERY_MS, until: clock.now() + 4 * DECISION_EVERY_MS };
  const wallets = addBulkWallets(gateway.chain, { wallets: WALLETS, ...future }).map(
    ({ address }) => address,
  );
  const { SUI_NETWORK, SUI_GRAPHQL_URL, TATUM_API_KEY } = gateway.env;
  const env = {
    ...settings,
    SUI_NETWORK,
    SUI_GRAPHQL_URL,
    TATUM_API_KEY,
    // The rate limit goes by real time.
    TATUM_REQUESTS_PER_SECOND: `${3 * SPEED}`,
    PORT: '0',
    LOG_LEVEL: 'error',
    DATA_DIR: scratchFolder(stack),
  };
  const running = await runServices([observer, predictor, judge], {
    env,
    clock,
    transport: await openEmbedded(':memory:'),
  });
  stack.defer(() => running.stop());
  const { bus } = running;
  await Promise.all(wallets.map((wallet) => startWatching(bus, wallet, clock.now())));
  for (const wallet of wallets) await until(async () => (await bus.get(progress, wallet))?.phase === 'live');

  const ours = meter(gateway);
  const startedAt = clock.now();
  const delays: number[] = [];
  bus.consume(decisions, 'bench', async ({ at }) => void (at >= startedAt && delays.push(clock.now() - at)));
  await clock.sleep(SPAN_MS);
  const { polls, all } = ours;
  await running.stop();

  // Polling every T notices a decision after T/2 on average.
  const meanDelayMs = delays.reduce((sum, delay) => sum + delay) / delays.length;
  const alone = await pollAlone(gateway, wallets, Math.round(SPAN_MS / (2 * meanDelayMs)), delays.length);
  const perWalletDay = (credits: number): number => (credits / WALLETS) * (DAY / SPAN_MS);
  const same = 'polling each wallet alone, at the same mean delay';
  const delay = `${how}, mean delay ${Math.round(meanDelayMs / 1000)} s`;
  yield atMost(
    0.05,
    same,
    `poll credits a wallet-day, ${delay}`,
    perWalletDay(polls),
    perWalletDay(alone.polls),
  );
  yield atMost(0.1, same, `all credits a wallet-day, ${delay}`, perWalletDay(all), perWalletDay(alone.all));
}

/** Counts what the gateway charges from now on. */
function meter(gateway: Gateway): Spent {
  const spent = { polls: 0, all: 0 };
  gateway.onRequest = (body) => {
    spent.all += gateway.limits.creditsPerRequest;
    if (body.includes('query Poll')) spent.polls += gateway.limits.creditsPerRequest;
  };
  return spent;
}

/** One request for each wallet in each round, and one for each decision found. */
async function pollAlone(gateway: Gateway, wallets: string[], rounds: number, found: number): Promise<Spent> {
  const spent = meter(gateway);
  const ask = async (query: string): Promise<unknown> => {
    const headers = { 'content-type': 'application/json', 'x-api-key': `${gateway.apiKey}` };
    return (await fetch(gateway.url, { method: 'POST', headers, body: JSON.stringify({ query }) })).json();
  };
  const latest = (wallet: string | undefined, fields: string): string =>
    `{ transactions(last: 1, filter: { sentAddress: "${wallet}", afterCheckpoint: ${MAINNET_FLOOR} }) { nodes { ${fields} } } }`;
  for (let round = 0; round < rounds; round++) {
    await Promise.all(wallets.map((wallet) => ask(`query Poll ${latest(wallet, 'digest')}`)));
  }
  for (let read = 0; read < found; read++)
    await ask(`query Read ${latest(wallets[read % WALLETS], 'transactionJson')}`);
  return spent;
}
