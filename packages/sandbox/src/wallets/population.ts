import { DAY, HOUR, MINUTE } from '@shadowright/core';
import type { Chain } from '../chain/chain.ts';
import type { Timetable } from '../chain/computed-history.ts';
import type { Step } from '../chain/steps.ts';
import type { SyntheticWallet } from '../chain/wallet.ts';
import { COINS, ONE_SUI, ONE_USDC } from '../move/mainnet.ts';
import { between, chance, madeUpAddress, oneOf } from '../random.ts';

const YEARS_AHEAD = 5;
const { SUI, USDC } = COINS;

export const BOT_KINDS = ['busy', 'one-package', 'loop', 'timer', 'sleepless'] as const;
export type SenderKind = (typeof BOT_KINDS)[number] | 'person' | 'newcomer';

export interface Sender extends SyntheticWallet {
  kind: SenderKind;
  /** What a scout should say. */
  truth: 'human' | 'bot' | 'unsure';
}

export interface PopulationOptions {
  size?: number;
  people?: number;
  /** Senders with too short a history to judge. */
  newcomers?: number;
  seed?: number;
  /** Every sender stakes or swaps in the `recentMs` before this time. By default, now. */
  at?: number;
  recentMs?: number;
}

type Plan = Omit<Timetable, 'address'>;

/** Adds senders for the scout to sort. Those who are neither people nor newcomers are bots. */
export function addPopulation(chain: Chain, options: PopulationOptions = {}): Sender[] {
  const { size = 250, people = 16, newcomers = 14, seed = 1 } = options;
  const { at = chain.clock.now(), recentMs = 5 * MINUTE } = options;
  return Array.from({ length: size }, (_, index): Sender => {
    const address = madeUpAddress('sender', seed, index);
    const latest = at - between(1000, recentMs, address, 'latest');
    const bot = BOT_KINDS[index % BOT_KINDS.length] ?? 'busy';
    const kind = index < people ? 'person' : index < people + newcomers ? 'newcomer' : bot;
    const isBot = kind === bot;
    chain.follow({ address, ...(isBot ? botPlan(bot, address, latest) : humanPlan(kind, address, latest)) });
    const truth = isBot ? 'bot' : kind === 'person' ? 'human' : 'unsure';
    return { address, name: `Synthetic ${kind} ${index + 1}`, kind, truth };
  });
}

/** The first four emit the events that the scout samples. */
function repertoireOf(address: string): Step[] {
  const size = BigInt(Math.round(between(2, 40, address, 'size')));
  return [
    { do: 'swapOnCetus', sell: USDC, amount: size * ONE_USDC },
    { do: 'swapOnDeepBook', sell: SUI, amount: size * ONE_SUI },
    { do: 'swapOnDeepBook', sell: USDC, amount: size * ONE_USDC },
    { do: 'stake', amount: size * ONE_SUI },
    { do: 'claimLending' },
    { do: 'claimVault' },
    { do: 'redeemLiquid', amount: size * ONE_SUI },
    { do: 'deposit', amount: size * ONE_USDC },
    { do: 'buyNft', amount: size * ONE_SUI },
    { do: 'send', to: madeUpAddress(address, 'payee'), amount: size * ONE_SUI },
    { do: 'send', to: madeUpAddress(address, 'other payee'), coin: USDC, amount: size * ONE_USDC },
  ];
}

/** Transactions a day, the hours of the day that they fall in, and how far each strays from its slot. */
function rhythmOf(kind: (typeof BOT_KINDS)[number], address: string): [number, number, number] {
  const some = (low: number, high: number): number => Math.round(between(low, high, address, 'pace'));
  const dayShift = between(9, 16, address, 'awake');
  switch (kind) {
    case 'busy':
      return [some(2000, 5000), 24, 0.95];
    case 'one-package':
      return [some(8, 60), dayShift, 0.95];
    case 'loop':
      return [3 * some(6, 20), dayShift, 0.95];
    case 'timer':
      return [oneOf([2, 4, 6, 12, 24, 48, 96], address, 'pace'), 24, 0.002];
    case 'sleepless':
      return [some(14, 120), 24, 0.95];
  }
}

/** Each bot has its own kind's sign and, as far as that allows, none of the others. */
function botPlan(kind: (typeof BOT_KINDS)[number], address: string, latest: number): Plan {
  const repertoire = repertoireOf(address);
  const [perDay, awakeHours, stray] = rhythmOf(kind, address);
  const past = Math.round(perDay * between(15, 60, address, 'age'));
  const offsetOf = (index: number): number => {
    const slot = index + stray * chance(address, index);
    return Math.floor(slot / perDay) * DAY + ((slot % perDay) / perDay) * awakeHours * HOUR;
  };
  const begin = latest - offsetOf(past);
  const choiceAt = (index: number): number => {
    const draw = chance(address, 'step', index);
    if (kind === 'loop') return [0, 3, 4][(((index - past) % 3) + 3) % 3] ?? 0;
    if (kind === 'one-package') return draw < 0.01 && index !== past ? 9 : 1 + (index % 2);
    return Math.floor(draw * (index === past || kind === 'busy' ? 4 : repertoire.length));
  };
  return {
    repertoire,
    length: past + perDay * 365 * YEARS_AHEAD,
    timeAt: (index) => begin + offsetOf(index),
    stepAt: (index) => repertoire[choiceAt(index)] as Step,
  };
}

/** Sittings of a few steps, on some days and in waking hours. Half-way through, the habits change. */
function humanPlan(kind: SenderKind, address: string, latest: number): Plan {
  const repertoire = repertoireOf(address);
  const days = Math.round(
    kind === 'person' ? between(45, 120, address, 'age') : between(0, 3, address, 'age'),
  );
  const activeShare = between(0.35, 0.7, address, 'keen');
  const habitsFrom = (first: number): Step[] =>
    [0, 1, 4, 7, 9].map((offset) => repertoire[(first + offset) % repertoire.length] as Step);
  const first = Math.floor(between(0, repertoire.length, address, 'habits'));
  const [early, late] = [habitsFrom(first), habitsFrom(first + 2)];

  const entries = [{ at: latest, step: oneOf(repertoire.slice(0, 4), address, 'latest step') }];
  for (let day = -days; day <= (kind === 'person' ? 60 : 0); day += 1) {
    if (day === 0 || chance(address, day) > activeShare) continue;
    let at = latest + day * DAY + between(-6, 6, address, day, 'hour') * HOUR;
    for (let count = Math.floor(between(1, 5, address, day, 'count')); count > 0; count -= 1) {
      entries.push({ at, step: oneOf(day < -days / 2 ? early : late, address, day, count) });
      at += between(0.3, 6, address, day, count, 'wait') * MINUTE;
    }
  }
  entries.sort((a, b) => a.at - b.at);
  return {
    repertoire,
    length: entries.length,
    timeAt: (index) => entries[index]?.at ?? latest,
    stepAt: (index) => entries[index]?.step as Step,
  };
}
