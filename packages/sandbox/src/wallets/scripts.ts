import { DAY, HOUR, MINUTE } from '@shadowright/core';
import type { TimedStep } from '../chain/chain.ts';
import type { Step } from '../chain/steps.ts';
import { COINS, ONE_SUI, ONE_USDC } from '../move/mainnet.ts';
import { between, chance, madeUpAddress, oneOf } from '../random.ts';
import { byHand, clockwork, livePace, type Manner, type Run } from './pace.ts';

const { SUI, USDC } = COINS;

/** Addresses that the synthetic wallets pay. Nobody holds their keys. */
export const RECIPIENTS = {
  exchange: madeUpAddress('exchange'),
  secondExchange: madeUpAddress('second exchange'),
  savings: madeUpAddress('savings'),
  friend: madeUpAddress('friend'),
  landlord: madeUpAddress('landlord'),
};

export interface Life {
  seed: number;
  /** When the sandbox first started, which is where the wallets' past ends. */
  start: number;
  runs: readonly Run[];
}

export type Script = (life: Life) => Iterable<TimedStep>;

/** Claim a vault's rewards, redeem them for SUI, and send that on. */
export function chore(to: string): Step[] {
  return [
    { do: 'claimVault' },
    { do: 'redeemLiquid', amount: 'all' },
    { do: 'send', to, amount: 'proceeds' },
  ];
}

/** Steps taken at one sitting, a minute or two apart. */
export function sitting(at: number, steps: readonly Step[]): TimedStep[] {
  return steps.map((step, index) => ({ ...step, at: at + (index + 0.8 * chance(at, index)) * 1.5 * MINUTE }));
}

/** `count` sittings about `days` apart, at some time of the owner's day. The last is `days` before `end`. */
export function sittings(
  seed: number,
  end: number,
  count: number,
  days: number,
  steps: (round: number) => Step[],
): TimedStep[] {
  return Array.from({ length: count }, (_, round) =>
    sitting(end - (count - round) * days * DAY + between(-4, 4, seed, days, round) * HOUR, steps(round)),
  ).flat();
}

/** Goes on for ever at the demo's pace, in rounds. */
function* live(
  { runs }: Life,
  gapMs: number,
  steps: (round: number) => Step[],
  manner: Manner = byHand,
): Generator<TimedStep> {
  const waiting: Step[] = [];
  let round = 0;
  for (const at of livePace(runs, gapMs, manner)) {
    if (waiting.length === 0) waiting.push(...steps(round++));
    yield { ...(waiting.shift() as Step), at };
  }
}

/** Lending rewards in spring; months later, vault rewards every few days, sent to one of two addresses. */
export function* story(life: Life): Generator<TimedStep> {
  const { seed, start } = life;
  const { exchange, secondExchange } = RECIPIENTS;
  const vaultRound = (round: number): Step[] =>
    chore(chance(seed, 'story', round) < 0.5 ? exchange : secondExchange);
  yield* sittings(seed, start - 170 * DAY, 11, 5, (round) => [
    { do: 'claimLending' },
    { do: 'swapOnCetus', sell: USDC, amount: 'proceeds' },
    ...(round % 4 === 2 ? [] : [{ do: 'send', to: exchange, amount: 'proceeds' } as const]),
  ]);
  yield* sittings(seed, start, 20, 3, vaultRound);
  // At this pace an unbroken routine would be a script's, so now and then the SUI is kept.
  yield* live(life, 8000, (round) => vaultRound(20 + round).slice(0, round % 4 === 3 ? 2 : 3));
}

/** The chore, every four days and at its true pace. It falls due just before the sandbox first starts. */
export function* routine({ seed, start }: Life): Generator<TimedStep> {
  for (let round = -15; ; round += 1)
    yield* sitting(
      start + (0.6 + 4 * round) * DAY + between(-2, 2, seed, 'routine', round) * HOUR,
      chore(RECIPIENTS.savings),
    );
}

/** Pays the same sum every two weeks, at its true pace. Its ninth payment earns the demo's first licence. */
export function* payer({ seed, start }: Life): Generator<TimedStep> {
  const wage: Step = { do: 'send', to: RECIPIENTS.friend, coin: USDC, amount: 120n * ONE_USDC };
  for (let round = -14; ; round += 1)
    yield { ...wage, at: start + (11 + 14 * round) * DAY + between(-3, 3, seed, 'payer', round) * HOUR };
}

/** Too new for a licence. It soon earns one, loses it by paying someone else, and earns it back. */
export function* learner(life: Life): Generator<TimedStep> {
  const pay = (round: number): Step[] => [
    {
      do: 'send',
      to: round % 18 === 15 ? RECIPIENTS.friend : RECIPIENTS.savings,
      amount: BigInt(Math.round(between(2, 5, life.seed, 'learner', round))) * ONE_SUI,
    },
  ];
  yield* sittings(life.seed, life.start, 4, 1, pay);
  yield* live(life, 3000, (round) => pay(4 + round));
}

/** Buys SUI and stakes it each week, and now and then takes a stake back. */
export function* saver(life: Life): Generator<TimedStep> {
  const week = (takesBack: boolean): Step[] => [
    { do: 'swapOnCetus', sell: USDC, amount: 50n * ONE_USDC },
    { do: 'stake', amount: 'proceeds' },
    ...(takesBack ? [{ do: 'unstake' } as const] : []),
  ];
  yield* sittings(life.seed, life.start, 16, 7, (round) => week(round === 6));
  yield* live(life, 20_000, (round) => week(round % 4 === 2));
}

/** Follows its whims, and seldom earns anything. */
export function* dabbler(life: Life): Generator<TimedStep> {
  const whims: Step[] = [
    { do: 'swapOnDeepBook', sell: SUI, amount: 12n * ONE_SUI },
    { do: 'swapOnCetus', sell: USDC, amount: 30n * ONE_USDC },
    { do: 'deposit', amount: 40n * ONE_USDC },
    { do: 'buyNft', amount: 3n * ONE_SUI },
    { do: 'mintLiquid', amount: 10n * ONE_SUI },
    { do: 'send', to: RECIPIENTS.friend, coin: USDC, amount: 15n * ONE_USDC },
    { do: 'claimLending' },
  ];
  const whim = (round: number): Step[] => [oneOf(whims, life.seed, 'whim', round)];
  yield* sittings(life.seed, life.start, 30, 2, whim);
  yield* live(life, 15_000, (round) => whim(30 + round));
}

/** Claims, swaps and stakes on the hour, day and night. */
export function* compounder(life: Life): Generator<TimedStep> {
  const lap: Step[] = [
    { do: 'claimLending' },
    { do: 'swapOnCetus', sell: USDC, amount: 'proceeds' },
    { do: 'mintLiquid', amount: 'proceeds' },
  ];
  for (let hour = -20; hour < 0; hour += 1)
    yield* lap.map((step, index) => ({ ...step, at: life.start + hour * HOUR + index * 1000 }));
  yield* live(life, 30_000, () => lap, clockwork);
}
