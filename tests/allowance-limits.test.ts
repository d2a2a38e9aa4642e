import { DAY } from '@shadowright/core';
import { COINS } from '@shadowright/sandbox';
import { expect, it } from 'vitest';
import { RENT, tenant } from './support/allowances.ts';
import { startWorld } from './support/world.ts';

const codesOf = ({ left }) => left.flatMap(({ reasons }) => reasons.map(({ code }) => code));

it('pays the last round on time after a late one, though the hand-over ends the next day', async () => {
  const owner = await tenant(await startWorld());
  await owner.handOverAndSign({ endsAt: owner.start + 16 * DAY });
  for (const lateMs of [6 * DAY, 0]) {
    await owner.untilDue(lateMs + 60_000);
    expect(await owner.doChores()).toMatchObject({ done: [{}], left: [] });
  }
});

it("after a spend without a grant, waits for Sui's period and offers a new allowance for what is missing", async () => {
  const world = await startWorld();
  const owner = await tenant(world);
  const allowance = await owner.handOverAndSign({ endsAt: owner.start + 16 * DAY });
  world.chain.execute(owner.spend(allowance, 1n, owner.spender));
  await expect.poll(owner.board).toMatchObject({ paused: true });
  await owner.route('POST', 'resume');
  await owner.untilDue();
  expect(await owner.agenda()).toMatchObject([{ transaction: null, reason: { code: 'allowance-limit' } }]);
  world.clock.advance(allowance.rateLimit.periodMs);
  expect((await owner.doChores()).done).toHaveLength(1);

  await expect.poll(owner.allowances).toMatchObject([{ state: 'unsigned' }, { state: 'unwanted' }]);
  const offer = (await owner.route('POST', `chores/${owner.id}/allowance`)).body;
  expect(await owner.sign(offer)).toMatchObject([{ state: 'live', lifetimeCap: { text: '600 USDC' } }]);
  await owner.untilDue();
  expect((await owner.doChores()).done).toHaveLength(1);
});

it("holds a spender to the policy's cap and daily budget", async () => {
  const owner = await tenant(await startWorld());
  await owner.handOverAndSign();
  await owner.untilDue();
  const doWithin = async (limit, most) => {
    await owner.route('PUT', 'policy', { defaults: { [limit]: { [COINS.USDC]: `${most}` } } });
    return owner.doChores();
  };
  expect(codesOf(await doWithin('amountCaps', RENT.amount - 1n))).toEqual(['over-cap']);
  expect(codesOf(await doWithin('dailyBudget', RENT.amount - 1n))).toEqual(['over-budget']);
  expect((await doWithin('amountCaps', RENT.amount)).done).toHaveLength(1);
});
