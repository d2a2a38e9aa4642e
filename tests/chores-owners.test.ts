import { DAY, HOUR } from '@shadowright/core';
import { COINS, chore, ONE_SUI, ONE_USDC, RECIPIENTS } from '@shadowright/sandbox';
import { expect, test } from 'vitest';
import { busyOwner, chance, every, LANDLORD, monthly, pay, ROUTINES, UTILITY } from './support/busy-owner.ts';
import { startWorld } from './support/world.ts';

const { rewards, purchase, rent, bill } = ROUTINES;
const { savings, exchange, friend } = RECIPIENTS;
const toSavings = { do: 'send', to: savings, amount: 'proceeds' };
/** Late enough for the gateway to keep a year of history. */
const START = Date.UTC(2027, 2, 8, 9);
const YEAR = { days: 370, ahead: 365 };

const OWNERS = {
  'rewards, and nothing else': [[rewards], { unrelatedEvery: 0 }],
  'rewards, and something else monthly': [[rewards], { unrelatedEvery: 30 }],
  'rewards, and something else weekly': [[rewards], { unrelatedEvery: 7 }],
  'rewards and a purchase': [[rewards, purchase]],
  'rewards, a purchase and rent': [[rewards, purchase, rent], { always: true }],
  'a bill that varies': [[bill]],
  'rent on the 1st': [[monthly(1, [pay(LANDLORD, 600)])], YEAR],
  'rent on the 31st': [[monthly(31, [pay(LANDLORD, 600)])], YEAR],
  'two recipients in turn': [[every(7, 1, (n) => [pay(n % 2 ? LANDLORD : friend, 50)])]],
  'rewards to two recipients in turn': [
    [every(4, 1, (n) => chore(n % 2 ? savings : exchange))],
    { always: true },
  ],
  'two chores that end in the same payment': [
    [rewards, every(7, 2.5, [{ do: 'swapOnCetus', sell: COINS.USDC, amount: 50n * ONE_USDC }, toSavings])],
    { always: true },
  ],
  'two chores that begin with the same claim': [
    [
      every(5, 1, [{ do: 'claimLending' }, { do: 'swapOnCetus', sell: COINS.USDC, amount: 'proceeds' }]),
      every(7, 2.5, [
        { do: 'claimLending' },
        { do: 'send', to: friend, coin: COINS.USDC, amount: 'proceeds' },
      ]),
    ],
  ],
  'a payment that is also the last step of another chore': [
    [rewards, every(7, 2.5, [{ ...toSavings, amount: 5n * ONE_SUI }])],
  ],
  'the same payment twice in a sitting': [[every(7, 1, [pay(friend, 5), pay(friend, 5)])]],
  'every category': [
    [
      every(7, 1, [{ do: 'swapOnDeepBook', sell: COINS.SUI, amount: 12n * ONE_SUI }]),
      every(7, 2, [{ do: 'stake', amount: 10n * ONE_SUI }]),
      every(7, 3, [{ do: 'mintLiquid', amount: 10n * ONE_SUI }]),
      every(7, 4, [{ do: 'deposit', amount: 40n * ONE_USDC }]),
      every(7, 5, [{ do: 'buyNft', amount: 3n * ONE_SUI }]),
      every(7, 2.5, [{ do: 'unstake' }]),
    ],
    { unrelatedEvery: 0 },
  ],
};

// ALL_OWNERS=1 runs every owner for 13 weeks, or rent for a year.
const all = Boolean(process.env.ALL_OWNERS);

test.each(Object.entries(OWNERS).filter(([, [, options]]) => all || options?.always))(
  'an agent does every round, and no more: %s',
  async (name, [routines, options = {}]) => {
    const world = await startWorld({ start: START });
    const owner = await busyOwner(world, name, routines, options);
    const end = owner.start + (options.ahead ?? (all ? 91 : 7)) * DAY;
    for (const { id, state, text } of await owner.chores()) {
      if (all) console.info(`${state}: ${text}`);
      if (state === 'licensed') await owner.route('PUT', `chores/${id}/hand-over`, { endsAt: end });
    }

    const done = [];
    const amountFor = ({ dueAt }) => BigInt(40 + Math.round(80 * chance(UTILITY, dueAt))) * ONE_USDC;
    for (let [next] = await owner.agenda(); next; [next] = await owner.agenda()) {
      world.clock.advance(Math.max(0, next.dueAt - world.clock.now()) + HOUR);
      const report = await owner.doChores({ amountFor });
      expect(report.left).toEqual([]);
      done.push(...report.done.map(({ item }) => item));
    }

    const expected = routines.flatMap((routine) =>
      Array.from({ length: 100 }, (_, n) => n)
        .filter((n) => routine.at(owner.start, n) < end)
        .flatMap((n) => routine.steps(n).map((step) => ({ ...step, at: routine.at(owner.start, n) }))),
    );
    if (all) console.info(`${name}: ${done.length} of ${expected.length} steps`);
    expect(done).toHaveLength(expected.length);
    for (const { at, to } of expected) {
      const isIt = ({ dueAt, action }) => Math.abs(dueAt - at) < 3 * HOUR && (!to || action.target === to);
      expect(done.some(isIt), new Date(at).toISOString()).toBe(true);
    }
  },
  120_000,
);

if (all)
  test('lets an agent that asks every hour for a year pay 12 rents, on the 1st at the same local time', async () => {
    const options = { days: 370, jitter: 0 };
    const world = await startWorld({ start: START });
    const { clock } = world;
    const owner = await busyOwner(world, 'tenant', [monthly(1, [pay(LANDLORD, 600)])], options);
    await owner.handOverAll({ endsAt: clock.now() + 365 * DAY, timeZone: 'Europe/Berlin' });
    const paid = [];
    for (let hour = 0; hour < 380 * 24; hour++) {
      clock.advance(HOUR);
      const [item] = await owner.agenda();
      if (item?.transaction) paid.push(...(await owner.doChores()).done.map(({ item }) => item.dueAt));
    }
    const local = { timeZone: 'Europe/Berlin', day: 'numeric', hour: 'numeric' };
    expect(paid.map((at) => new Date(at).toLocaleString('en-GB', local))).toEqual(Array(12).fill('1, 10'));
  }, 400_000);
