import { DAY, HOUR, sha256 } from '@shadowright/core';
import { addressOf } from '@shadowright/core/testing';
import { COINS, chore, ONE_SUI, ONE_USDC, RECIPIENTS, sitting, syntheticKeypair } from '@shadowright/sandbox';
import { expect } from 'vitest';

export const LANDLORD = addressOf('landlord');
export const UTILITY = addressOf('utility');

/** From 0 to 1, and the same for the same words. */
export const chance = (...words) => Number.parseInt(sha256(words.join()).slice(0, 8), 16) / 2 ** 32;

export const pay = (to, usdc) => ({ do: 'send', to, coin: COINS.USDC, amount: BigInt(usdc) * ONE_USDC });

/** A routine gives the time of its nth round from `start`, and that round's steps. Round 0 is the first one ahead. */
export const every = (days, offsetDays, steps) => ({
  at: (start, n) => start + (offsetDays + n * days) * DAY,
  steps: typeof steps === 'function' ? steps : () => steps,
});

export const monthly = (day, steps) => ({
  at(start, n) {
    const [year, month] = [new Date(start).getUTCFullYear(), new Date(start).getUTCMonth() + n];
    const ahead = day > new Date(start).getUTCDate() ? month : month + 1;
    return Math.min(Date.UTC(year, ahead, day, 9), Date.UTC(year, ahead + 1, 0, 9));
  },
  steps: () => steps,
});

export const ROUTINES = {
  rewards: every(4, 1, chore(RECIPIENTS.savings)),
  purchase: every(7, 2, [{ do: 'swapOnCetus', sell: COINS.USDC, amount: 50n * ONE_USDC }]),
  rent: every(14, 2, [pay(LANDLORD, 600)]),
  bill: every(7, 3, (n) => [pay(UTILITY, 40 + Math.round(80 * chance('bill', n)))]),
};

function unrelated(name, n) {
  const whims = [
    { do: 'send', to: addressOf(`friend ${n % 7}`), amount: BigInt(1 + (n % 9)) * ONE_SUI },
    { do: 'deposit', amount: BigInt(10 + (n % 30)) * ONE_USDC },
    { do: 'buyNft', amount: 3n * ONE_SUI },
    pay(addressOf(`shop ${n}`), 12),
  ];
  return whims[Math.floor(chance(name, 'whim', n) * whims.length)];
}

/** A watched owner who has kept these routines for `days`, up to two hours off, and does something else every few days. */
export async function busyOwner(
  world,
  name,
  routines,
  { days = 200, unrelatedEvery = 3, jitter = 2 * HOUR } = {},
) {
  const { chain, clock, call, shadowright } = world;
  const start = clock.now();
  const { address } = chain.wallet(name);
  const rounds = routines.flatMap((routine, index) =>
    Array.from({ length: days }, (_, back) => -1 - back)
      .filter((n) => routine.at(start, n) > start - days * DAY)
      .flatMap((n) =>
        sitting(routine.at(start, n) + (2 * chance(name, index, n) - 1) * jitter, routine.steps(n)),
      ),
  );
  const besides = Array.from({ length: unrelatedEvery ? (days + 800) / unrelatedEvery : 0 }, (_, n) => ({
    ...unrelated(name, n),
    at: Math.round(start + ((n + chance(name, 'when', n)) * unrelatedEvery - days) * DAY),
  }));
  const script = [...rounds, ...besides].sort((a, b) => a.at - b.at);
  chain.script(address, script);
  await call('POST', '/v1/wallets', { body: { address } });
  const route = (method, path, body) => call(method, `/v1/wallets/${address}/${path}`, { body });
  const board = async () => (await route('GET', 'board')).body;
  const judged = (memories) => expect.poll(board).toMatchObject({ memories, progress: { phase: 'live' } });
  await judged(script.filter(({ at }) => at <= start).length);

  const chores = async () => (await route('GET', 'chores')).body.chores;
  const agenda = async (query = '') => (await route('GET', `agenda${query}`)).body.items;
  return {
    address,
    start,
    route,
    board,
    judged,
    chores,
    agenda,
    check: (what) => shadowright.check(address, typeof what === 'string' ? what : chain.bytes(address, what)),
    async handOverAll(terms = {}) {
      for (const { id } of await chores()) {
        expect(await route('PUT', `chores/${id}/hand-over`, terms)).toMatchObject({ status: 200 });
      }
    },
    doChores: (options) => shadowright.doChores(syntheticKeypair(name), { wallet: address, ...options }),
  };
}
