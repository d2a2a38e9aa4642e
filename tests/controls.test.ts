import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FAST_RELAYER, RECIPIENTS, startRelayer } from '@shadowright/sandbox';
import { runForTest, scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { apiOf } from './support/permits.ts';
import { gist, LOOP, startWorld } from './support/world.ts';

const SEND = { do: 'send', to: RECIPIENTS.savings, amount: 5_000_000_000n };
const REFUSED = /^(ask|deny) (?!chain-unavailable)/;
const NEVER = { categories: { transfer: { never: true } } };
const NAMES = { [RECIPIENTS.savings]: 'Savings' };

/** An owner whose agent may send, and a way to start another instance on the same chain. */
async function start(env = {}) {
  const world = await startWorld({ env, start: Date.now() });
  const owner = await world.owner('owner', () => [SEND]);
  const another = async (more) => {
    const settings = { ...world.settings, DATA_DIR: scratchFolder(), POLICY_FILE: '', ...more };
    const call = apiOf(await runForTest(LOOP, { env: settings, clock: world.clock }));
    const route = async (method, name, body) =>
      (await call(method, `/v1/wallets/${owner.address}/${name}`, { body })).body;
    const checkOnceResumed = async () => {
      await expect
        .poll(() => route('GET', 'board'))
        .toMatchObject({ memories: 14, paused: true, progress: { phase: 'live' } });
      await route('POST', 'resume');
      return gist(await route('POST', 'check', { transaction: world.chain.bytes(owner.address, SEND) }));
    };
    return { call, route, checkOnceResumed };
  };
  return { world, owner, another };
}

async function startWithWalrus() {
  const relayer = await startRelayer({ ...FAST_RELAYER, delays: { writeMs: 20 } });
  onTestFinished(() => relayer.stop());
  const { world, owner, another } = await start(relayer.env);
  for (const policy of [{ defaults: { lapseDays: 90 } }, NEVER]) {
    await owner.route('PUT', 'policy', policy);
    await expect.poll(owner.board).toMatchObject({ walrus: { stored: 14, pending: 0 } });
  }
  await owner.route('PUT', `names/${RECIPIENTS.savings}`, { name: 'Savings' });
  await expect.poll(owner.board).toMatchObject({ walrus: { pending: 0 } });
  await world.stop();
  return { relayer, another };
}

describe("the owner's controls", () => {
  it('are in force after an import, as is a policy file that the new instance lacks', async () => {
    const POLICY_FILE = join(scratchFolder(), 'policy.yaml');
    writeFileSync(POLICY_FILE, 'defaults: {lapseDays: 12}');
    const { owner, another } = await start({ POLICY_FILE });
    const imported = async () => {
      const { body: licence } = await owner.route('GET', 'export');
      const heir = await another();
      await heir.call('POST', '/v1/imports', { body: { licence, trust: licence.publicKey } });
      return heir;
    };
    expect(await (await imported()).checkOnceResumed()).toBe('allow');
    const { body: policy } = await owner.route('PUT', 'policy', NEVER);
    await owner.route('PUT', `names/${RECIPIENTS.savings}`, { name: 'Savings' });
    const heir = await imported();
    expect(await heir.checkOnceResumed()).toMatch(REFUSED);
    expect(await heir.route('GET', 'policy')).toEqual(policy);
    await expect.poll(() => heir.route('GET', 'names')).toMatchObject({ names: NAMES });
  });

  it('are in force after a restore from Walrus', async () => {
    const restored = await (await startWithWalrus()).another();
    expect(await restored.checkOnceResumed()).toMatch(REFUSED);
    expect((await restored.route('GET', 'policy')).own).toEqual(NEVER);
    await expect.poll(() => restored.route('GET', 'names')).toMatchObject({ names: NAMES });
  });

  it('stop a restore if the latest are damaged, and then license nothing if it is forced', async () => {
    const { relayer, another } = await startWithWalrus();
    const { id, text } = relayer.vault
      .memories()
      .findLast(({ namespace }) => namespace.includes('/controls@'));
    relayer.vault.alter(id, text.replace('"never":true', '"never":false'));
    const refused = await another();
    const reasons = async () => JSON.stringify((await refused.call('GET', '/v1/status')).body.setAside);
    await expect.poll(reasons).toContain('latest controls are missing or altered');

    const forced = await another({ MEMWAL_REPLAY_LOST: 'true' });
    expect(await forced.checkOnceResumed()).toMatch(REFUSED);
    expect((await forced.route('GET', 'policy')).own).toEqual({ defaults: { never: true } });
  });
});
