import { DAY, HOUR } from '@shadowright/core';
import { judge } from '@shadowright/judge';
import { observer } from '@shadowright/observer';
import { predictor } from '@shadowright/predictor';
import {
  FREE_PLAN,
  type Gateway,
  MAINNET_FLOOR,
  NO_PLAN_LIMITS,
  ONE_SUI,
  RECIPIENTS,
  startGateway,
} from '@shadowright/sandbox';
import { decisions, openEmbedded, progress, runServices, startWatching } from '@shadowright/shared';
import { SimulatedClock } from '../../packages/shared/src/runtime/simulated-clock.ts';
import { walletsNamed } from './feeder.ts';
import { scratchFolder, until } from './rig.ts';
import { atMost, type Row } from './row.ts';

/** Two decisions a day for each wallet. */
const DECISION_EVERY_MS = 12 * HOUR;
const SITTING = 3;
const STEP_MS = 60_000;
/** Twenty to a request cannot cost less than 0.05, and a mean of a hundred delays is uncertain by over a tenth. */
const POLL_TARGET = 0.06;
const POLLING = { SUI_GRPC_URL: 'off', TATUM_MONTHLY_CREDITS: `${FREE_PLAN.credits}` };

interface Scenario {
  wallets: number;
  spanMs: number;
  /** Of the clock. Requests that fall together in real time are shared, so a high speed can flatter a stream. */
  speed: number;
  /** Decisions in a sitting. */
  sitting: number;
  settings: Record<string, string>;
}

interface Spent {
  polls: number;
  all: number;
}

/** With the stream, which is the default, on a paid plan. */
export async function* measureStreamCredits(): AsyncGenerator<Row> {
  const scenario = {
    wallets: 10_000,
    spanMs: HOUR / 3,
    speed: 20,
    sitting: 1,
    settings: { TATUM_MONTHLY_CREDITS: '4000000' },
  };
  await using stack = new AsyncDisposableStack();
  const { spent, delays } = await follow(scenario, stack);
  // The span is short, so chance moves the number of decisions in it. Idle polls are scaled with them.
  const perWalletDay = (spent.all / delays.length) * (DAY / DECISION_EVERY_MS);
  const name = `credits a wallet-day with the stream, 10,000 wallets, ${delays.length} decisions`;
  yield atMost(1, 'the limit', name, perWalletDay, 10);
  const polling = (DAY / 3000 / 20) * FREE_PLAN.creditsPerRequest;
  yield atMost(0.01, 'polling 20 to a request every 3 s', name, perWalletDay, polling);
}

/** Without a stream, on the free plan's credits, against a poller that asks for each wallet alone. */
export async function* measureCredits(): AsyncGenerator<Row> {
  const scenario = { wallets: 100, spanMs: 12 * HOUR, speed: 1000, sitting: 1, settings: POLLING };
  yield* await compare('in sittings of three', { ...scenario, sitting: SITTING });
  yield* await compare('one at a time, without burst polls', {
    ...scenario,
    settings: { ...POLLING, POLL_BURST_MS: `${DAY}` },
  });
  // Where no decision follows another, a burst can only add to the polls.
  yield (await compare('one at a time', scenario))[1];
}

async function compare(how: string, scenario: Scenario): Promise<[polls: Row, all: Row]> {
  await using stack = new AsyncDisposableStack();
  const { gateway, wallets, spent, delays } = await follow(scenario, stack);
  // Polling every T notices a decision after T/2 on average.
  const meanDelayMs = delays.reduce((sum, delay) => sum + delay) / delays.length;
  const alone = await pollAlone(
    gateway,
    wallets,
    Math.round(scenario.spanMs / (2 * meanDelayMs)),
    delays.length,
  );
  const perWalletDay = (credits: number): number => (credits / wallets.length) * (DAY / scenario.spanMs);
  const same = 'polling each wallet alone, at the same mean delay';
  const when = `a wallet-day without a stream, decisions ${how}, mean delay ${Math.round(meanDelayMs / 1000)} s`;
  return [
    atMost(POLL_TARGET, same, `poll credits ${when}`, perWalletDay(spent.polls), perWalletDay(alone.polls)),
    atMost(0.1, same, `all credits ${when}`, perWalletDay(spent.all), perWalletDay(alone.all)),
  ];
}

/** What the observer spends on live wallets during the span, and how late it notices each decision. */
async function follow(
  { wallets: count, spanMs, speed, sitting, settings }: Scenario,
  stack: AsyncDisposableStack,
): Promise<{ gateway: Gateway; wallets: string[]; spent: Spent; delays: number[] }> {
  const clock = new SimulatedClock({ start: Date.UTC(2027, 0, 1, 1), speed });
  const gateway = stack.adopt(await startGateway({ clock, limits: NO_PLAN_LIMITS }), (open) => open.stop());
  const wallets = walletsNamed('owner', count);
  const [start, everyMs] = [clock.now(), sitting * DECISION_EVERY_MS];
  const pay = { do: 'send', to: RECIPIENTS.savings, amount: ONE_SUI } as const;
  for (const address of wallets) {
    const first = start + (Number.parseInt(address.slice(-6), 16) / 0x1000000) * everyMs;
    const timeAt = (index: number): number =>
      first + Math.floor(index / sitting) * everyMs + (index % sitting) * STEP_MS;
    gateway.chain.follow({ address, length: 4 * sitting, repertoire: [pay], stepAt: () => pay, timeAt });
  }
  const env = { ...gateway.env, ...settings, PORT: '0', LOG_LEVEL: 'error', DATA_DIR: scratchFolder(stack) };
  const running = await runServices([observer, predictor, judge], {
    env,
    clock,
    transport: await openEmbedded(':memory:'),
  });
  stack.defer(() => running.stop());
  const { bus } = running;
  for (const wallet of wallets) await startWatching(bus, wallet, clock.now());
  for (const wallet of wallets) await until(async () => (await bus.get(progress, wallet))?.phase === 'live');

  const spent = meter(gateway);
  const startedAt = clock.now();
  const delays: number[] = [];
  bus.consume(decisions, 'bench', async ({ at }) => void (at >= startedAt && delays.push(clock.now() - at)));
  await clock.sleep(spanMs);
  await running.stop();
  return { gateway, wallets, spent: { ...spent }, delays };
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
    await ask(`query Read ${latest(wallets[read % wallets.length], 'transactionJson')}`);
  return spent;
}
