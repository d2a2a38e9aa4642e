import { keyOf } from '@shadowright/bus';
import { DAY, HOUR } from '@shadowright/core';
import {
  aDecision,
  addressOf,
  anAction,
  anActivity,
  memoriesOf,
  TEST_START,
} from '@shadowright/core/testing';
import { decisions, findings, grantedDigests, lessons, origins, progress } from '@shadowright/shared';
import { runForTest } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { scout } from './main.ts';

const WALLET = addressOf('wallet');
const ROUTINE = ['claim', 'swap', 'stake'].map((category) => anAction(category));

const byHand = (count) =>
  Array.from({ length: count }, (_, index) => ({
    action: ROUTINE[index % 3],
    at: TEST_START + index * DAY + ((index * index) % 7) * HOUR,
  }));
const hourly = (count, after = []) =>
  Array.from({ length: count }, (_, index) => ({
    action: ROUTINE[0],
    at: (after.at(-1)?.at ?? TEST_START) + (index + 1) * HOUR,
  }));

/** The scout alone. The test stands in for the observer. */
async function vetting() {
  const { bus } = await runForTest([scout]);
  const observe = async (turns, { wallet = WALLET, phase = 'live', after = 0 } = {}) => {
    const made = turns
      .map(({ action, at }, index) => aDecision(wallet, index + 1, anActivity(action), at))
      .slice(after);
    await Promise.all(made.map((decision) => bus.create(decisions, keyOf(wallet, decision.seq), decision)));
    await bus.put(progress, wallet, {
      wallet,
      phase,
      decisions: turns.length,
      share: 1,
      historyFloor: null,
      problem: null,
    });
  };
  const finding = () => bus.get(findings, WALLET);
  /** Wallets are vetted in turn, so once a later one has its finding, the scout has seen all before it. */
  const caughtUp = async () => {
    await observe([], { wallet: addressOf('later') });
    await expect.poll(() => bus.get(findings, addressOf('later'))).toBeDefined();
  };
  return { bus, observe, finding, caughtUp };
}

it('vets a watched wallet once its backfill ends', async () => {
  const { observe, finding, caughtUp } = await vetting();
  await observe(hourly(30), { phase: 'backfilling' });
  await caughtUp();
  expect(await finding()).toBeUndefined();
  await observe(hourly(60));
  await expect.poll(finding).toMatchObject({ verdict: 'bot', source: 'watched', seq: 60 });
});

it('vets it again when its history has grown by half, and not for each decision', async () => {
  const { observe, finding, caughtUp } = await vetting();
  const past = byHand(60);
  await observe(past);
  await expect.poll(finding).toMatchObject({ verdict: 'human', seq: 60 });
  await observe([...past, ...hourly(29, past)]);
  await caughtUp();
  expect(await finding()).toMatchObject({ seq: 60 });
  await observe([...past, ...hourly(40, past)]);
  await expect.poll(finding).toMatchObject({ verdict: 'bot', seq: 100 });
});

it("does not hold a guarded agent's acts against the owner", async () => {
  const { bus, observe, finding } = await vetting();
  const past = byHand(60);
  for (let seq = 61; seq <= 100; seq += 1) {
    const { digest } = aDecision(WALLET, seq, anActivity(ROUTINE[0]));
    await bus.create(grantedDigests, `${WALLET}.${digest}`, { wallet: WALLET, digest });
  }
  await observe([...past, ...hourly(40, past)]);
  await expect.poll(finding).toMatchObject({ verdict: 'human', seq: 100 });
});

it("reads a restored wallet's past from its lessons", async () => {
  const { bus, observe, finding } = await vetting();
  const past = byHand(30);
  const turns = [...past, ...hourly(40, past).map((turn) => ({ ...turn, byAgent: true }))];
  await bus.create(origins, WALLET, { wallet: WALLET, at: 0, source: 'restore', inherited: turns.length });
  for (const memory of memoriesOf(WALLET, turns))
    await bus.create(lessons, keyOf(WALLET, memory.seq), memory);
  await observe(turns, { after: turns.length });
  await expect.poll(finding).toMatchObject({ verdict: 'human', seq: 70 });
});
