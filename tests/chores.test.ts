import { readNumbered } from '@shadowright/bus';
import { DAY, HOUR, readMemory } from '@shadowright/core';
import { ONE_USDC } from '@shadowright/sandbox';
import { permitEvents } from '@shadowright/shared';
import { runForTest, scratchFolder } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { busyOwner, every, LANDLORD, pay, ROUTINES } from './support/busy-owner.ts';
import { verified } from './support/licence.ts';
import { apiOf } from './support/permits.ts';
import { runCli } from './support/processes.ts';
import { gist, LOOP, startWorld } from './support/world.ts';

const RENT = pay(LANDLORD, 600);
const WEEKLY_RENT = every(7, 2, [RENT]);
const QUIET = { days: 100, unrelatedEvery: 0 };

async function start(routines, options = QUIET, worldOptions = {}) {
  const world = await startWorld(worldOptions);
  const owner = await busyOwner(world, 'owner', routines, options);
  const news = async () => {
    const types = await Array.fromAsync(
      readNumbered(world.bus, permitEvents, owner.address),
      ({ type }) => type,
    );
    return types.flatMap((type) => type.split('.chore-')[1] ?? []).join(' ');
  };
  return { ...world, world, owner, news };
}

it('says when a round is due, and offers the granted bytes until they land', async () => {
  const { owner, clock, chain, news } = await start([WEEKLY_RENT]);
  expect(await owner.agenda()).toEqual([]);
  await owner.handOverAll();
  expect(await owner.agenda()).toMatchObject([{ transaction: null, reason: { code: 'not-due' } }]);

  clock.advance(2 * DAY + 3 * HOUR);
  await expect.poll(news).toBe('found licensed handed-over upcoming due');
  const [[{ transaction }], [again]] = await Promise.all([owner.agenda(), owner.agenda()]);
  expect(again.transaction).toBe(transaction);
  expect(gist(await owner.check(transaction))).toBe('allow');
  clock.advance(HOUR);
  expect(await owner.agenda()).toMatchObject([{ transaction, granted: true }]);

  chain.execute(transaction);
  expect(await owner.agenda()).toMatchObject([{ dueAt: again.dueAt + 7 * DAY, transaction: null }]);
  expect(await owner.chores()).toMatchObject([
    { status: 'agent', rounds: [{ outcome: 'done', by: 'agent', spent: [{ text: '600 USDC' }] }] },
  ]);
});

it('reads nothing from the chain for an agenda with nothing due', async () => {
  const idle = { POLL_IDLE_MS: `${DAY}`, POLL_BURST_MS: `${DAY}`, SUI_GRPC_URL: 'off' };
  const { owner, gateway, clock } = await start([WEEKLY_RENT], QUIET, { env: idle });
  await owner.handOverAll();
  const before = gateway.usage.requests;
  for (let read = 0; read < 20; read++) {
    clock.advance(60_000);
    await owner.agenda();
  }
  // The observer may still be making the last requests of its start.
  expect(gateway.usage.requests - before).toBeLessThan(5);
});

it('revokes a licence when its window closes, and lets time miss a round that is handed over', async () => {
  const { owner, clock, news } = await start([WEEKLY_RENT, ROUTINES.bill]);
  const [rent] = await owner.chores();
  await owner.route('PUT', `chores/${rent.id}/hand-over`, {});
  clock.advance(8.6 * DAY);
  await expect.poll(news).toMatch(/missed upcoming revoked$/);
  expect((await owner.chores()).map(({ state }) => state).sort()).toEqual(['licensed', 'shadowing']);
});

it('lays a supervised round before the owner, whose one approval covers its steps and is a hit', async () => {
  const { owner, clock } = await start([ROUTINES.rewards], { days: 25, unrelatedEvery: 0 });
  await owner.handOverAll();
  const [before] = await owner.chores();
  expect(before.status).toBe('supervised');

  clock.advance(DAY + 3 * HOUR);
  const requests = async () => (await owner.route('GET', 'requests')).body.requests;
  await expect.poll(requests).toMatchObject([{ state: 'pending', chore: before.id }]);
  const [{ id }] = await requests();
  expect(await owner.doChores()).toMatchObject({ done: [], left: [{ request: id }] });
  await owner.route('POST', `requests/${id}/approve`);
  expect((await owner.doChores()).done).toHaveLength(3);
  expect(await owner.chores()).toMatchObject([
    { calls: [...before.calls, true], rounds: [{ by: 'approved' }] },
  ]);
});

it("gives a bill's range, and bytes for the amount that the agent names", async () => {
  const { owner, clock } = await start([ROUTINES.bill]);
  await owner.handOverAll({ steps: [{ most: `${130n * ONE_USDC}` }] });
  clock.advance(3 * DAY + 3 * HOUR);
  expect(await owner.agenda()).toMatchObject([
    { transaction: null, reason: { code: 'amount-needed' }, amount: { most: { text: '130 USDC' } } },
  ]);
  const answerTo = async (usdc) =>
    gist(await owner.check((await owner.agenda(`?amount=${usdc * ONE_USDC}`))[0].transaction));
  expect([await answerTo(131n), await answerTo(130n)]).toEqual(['ask outside-terms', 'allow']);
});

it('exports sealed forecasts, and brings a hand-over back paused, with its rounds', async () => {
  const { owner, clock, settings } = await start([WEEKLY_RENT]);
  await owner.handOverAll({ timeZone: 'Asia/Tokyo' });
  clock.advance(2 * DAY + 3 * HOUR);
  await owner.doChores();
  const [before] = await owner.chores();
  const { body: licence } = await owner.route('GET', 'export');
  await verified(licence);
  expect(readMemory(licence.memories.at(-1)).seal.prediction.forecasts).toMatchObject([{ chore: before.id }]);

  const call = apiOf(await runForTest(LOOP, { env: { ...settings, DATA_DIR: scratchFolder() }, clock }));
  await call('POST', '/v1/imports', { body: { licence, trust: licence.publicKey } });
  const heir = async (method, path) => (await call(method, `/v1/wallets/${owner.address}/${path}`)).body;
  const { handOver, nextDueAt, rounds } = before;
  await expect
    .poll(() => heir('GET', 'chores'))
    .toMatchObject({ chores: [{ handOver, nextDueAt, rounds, blocked: { code: 'paused' } }] });
  await heir('POST', 'resume');
  expect((await heir('GET', 'agenda')).items).toMatchObject([
    { dueAt: nextDueAt, reason: { code: 'not-due' } },
  ]);
});

it('keeps the end date when other terms change, and renews only one that is near', async () => {
  const { owner, clock } = await start([WEEKLY_RENT]);
  const endsAt = clock.now() + 30 * DAY;
  const endAfter = async (terms) => {
    await owner.handOverAll(terms);
    return (await owner.chores())[0].handOver.endsAt;
  };
  for (const terms of [{ endsAt }, { steps: [{ amount: '1' }] }, { schedule: { every: 2 } }, {}])
    expect(await endAfter(terms)).toBe(endsAt);
  clock.advance(25 * DAY);
  expect(await endAfter({})).toBeGreaterThan(endsAt + 80 * DAY);
});

it('refuses what it cannot do with a reason, and changes nothing', async () => {
  const { owner } = await start([WEEKLY_RENT]);
  const [{ id }] = await owner.chores();
  const refusals = [
    ['PUT', 'chores/constructor/hand-over', {}, 404, /no such chore/],
    ['PUT', `chores/${id}/hand-over`, { endAt: 1 }, 400, /endAt/],
    ['PUT', `chores/${id}/hand-over`, { timeZone: 'Mars/Olympus' }, 400, /time zone/],
    ['PUT', `chores/${id}/hand-over`, { steps: [{ most: '1.5' }] }, 400, /smallest unit/],
    ['DELETE', `chores/${id}/hand-over`, undefined, 409, /not been handed over/],
    ['POST', `chores/${id}/skip`, undefined, 409, /No round/],
    ['POST', `chores/${id}/reject`, undefined, 409, /No round/],
  ];
  for (const [method, path, body, status, message] of refusals) {
    expect(await owner.route(method, path, body)).toMatchObject({
      status,
      body: { message: expect.stringMatching(message) },
    });
  }
  expect(await owner.chores()).toMatchObject([{ status: 'owner', handOver: null }]);
});

it('is done from the command line', async () => {
  const { owner, url, token } = await start([WEEKLY_RENT]);
  const cli = async (command, ...rest) =>
    (await runCli([command, owner.address, ...rest], { SHADOWRIGHT_URL: url, SHADOWRIGHT_TOKEN: token }))
      .stdout;
  const [{ id }] = await owner.chores();
  expect(await cli('chores')).toMatch(
    /Every Wednesday: send 600 USDC to .*Ready to hand over: 13 rounds .* 7,800 USDC/s,
  );
  expect(await cli('hand-over', id, '--until', '2027-02-01')).toMatch(
    /alone: 4 rounds until Mon, 1 Feb 2027/,
  );
  expect(JSON.parse(await cli('agenda', '--json'))).toEqual({ items: await owner.agenda() });
  expect(await cli('take-back', id)).toMatch(/Taken back/);
});
