import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@shadowright/core';
import { addressOf, digestOf } from '@shadowright/core/testing';
import { addBulkWallets, ONE_SUI, TYPES, VALIDATOR } from '@shadowright/sandbox';
import { catchUp, openTransport, pollDelay, readProcessSettings, resolveName } from '@shadowright/shared';
import { noNats, SimulatedClock, scratchFolder, startNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { classifyDigests, diagnoseChain } from './main.ts';
import { Stage } from './testing.ts';

const NO_POLLS = { POLL_IDLE_MS: '3600000', POLL_BURST_MS: '3600000' };
const pay = { do: 'send', to: addressOf('payee'), amount: ONE_SUI } as const;

describe('the observer', () => {
  it('counts what the gateway charges, across a restart', async () => {
    const stage = await Stage.open({ env: NO_POLLS });
    for (const { address } of addBulkWallets(stage.gateway.chain, { wallets: 2, decisions: 12 })) {
      const running = await stage.startObserver();
      await stage.watch(address);
      await stage.reaches(address, { phase: 'live' });
      await expect.poll(async () => (await stage.credits())?.used).toBe(stage.gateway.usage.credits);
      await running.stop();
    }
    expect(await stage.credits()).toMatchObject({
      metered: true,
      usedByPurpose: { hello: 4 },
      problem: null,
    });
  });

  it('tells of a refused key in the credits note, and to those who ask', async () => {
    const stage = await Stage.open();
    await stage.startObserver({ TATUM_API_KEY: 'wrong-secret' });
    await expect
      .poll(stage.credits.bind(stage))
      .toMatchObject({ problem: expect.stringContaining('refused the key') });
    await expect(stage.bus.ask(resolveName, { name: 'alice.sui' })).rejects.toThrow('refused the key');
  });

  it('says what delay the budget buys with one more wallet', async () => {
    const stage = await Stage.open({ env: { TATUM_MONTHLY_CREDITS: '100000' } });
    const wallets = Array.from({ length: 20 }, (_, index) => addressOf(`idle ${index}`));
    await stage.watch(...wallets);
    await stage.startObserver();
    await expect.poll(() => stage.credits()).toBeDefined();
    const known = await stage.bus.ask(pollDelay, { wallet: addressOf('idle 0') });
    const another = await stage.bus.ask(pollDelay, { wallet: addressOf('another') });
    expect(known.delayMs).toBeGreaterThan(100_000);
    expect(another.delayMs / known.delayMs).toBeCloseTo(2);
  });

  it('resolves a name in any spelling once, across restarts, though its cache was spoilt', async () => {
    const DATA_DIR = scratchFolder();
    const stage = await Stage.open({ env: { DATA_DIR } });
    stage.gateway.chain.world.names.set('alice.sui', addressOf('alice'));
    const resolveAfresh = async (name: string) => {
      const running = await stage.startObserver();
      await expect.poll(() => stage.bus.ask(resolveName, { name })).toEqual({ address: addressOf('alice') });
      await expect(stage.bus.ask(resolveName, { name: 'not a name' })).rejects.toThrow(InputError);
      await running.stop();
    };
    await resolveAfresh('alice.sui');
    await resolveAfresh('@Alice');
    expect(stage.sent('Name')).toBe(1);
    writeFileSync(join(DATA_DIR, 'sandbox', 'answers-1.sqlite'), 'This is no database. '.repeat(50));
    await resolveAfresh('alice.sui');
  });

  it('has gauges on the replica that holds the lease, and on no other', async () => {
    const stage = await Stage.open();
    const [holder, standby] = [await stage.startObserver(), await stage.startObserver()];
    await stage.watch(addressOf('idle'));
    await expect
      .poll(() => holder.metrics.metrics())
      .toContain('shadowright_observed_wallets{phase="live"} 1');
    expect(await holder.metrics.metrics()).toContain('shadowright_credits_used{purpose="hello"} 2');
    expect(await standby.metrics.metrics()).not.toMatch(/^shadowright_(credits|observed|poll|stalled)/m);
  });
});

describe.skipIf(noNats)('replicas on NATS', () => {
  it('poll no more than one would, and one takes over from another', async () => {
    const nats = await startNats();
    onTestFinished(() => nats.stop());
    const env = { ...NO_POLLS, NATS_URL: nats.url, SUI_NETWORK: 'sandbox' };
    const transport = await openTransport(readProcessSettings(env));
    onTestFinished(() => transport.close());
    const stage = await Stage.open({ transport, env });
    const { chain } = stage.gateway;
    const { address: wallet } = chain.wallet('owner');
    const first = await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live' });
    await stage.startObserver();
    chain.act(wallet, pay);
    await expect.poll(() => stage.bus.ask(catchUp, { wallet })).toMatchObject({ decisions: 1 });
    expect(stage.sent('Poll')).toBe(stage.sent('Hello'));

    await first.stop();
    chain.act(wallet, pay);
    await stage.reaches(wallet, { phase: 'live', decisions: 2 });
    await expect
      .poll(async () => (await stage.credits())?.used)
      .toBeGreaterThanOrEqual(stage.gateway.usage.credits);
  });
});

describe('diagnosing the chain', () => {
  const failures = async (env: Record<string, string>) => (await diagnoseChain(env)).filter(({ ok }) => !ok);

  it('finds all well, and reads the usage', async () => {
    const { gateway } = await Stage.open();
    const findings = await diagnoseChain(gateway.env);
    expect(findings.map(({ title, ok }) => ok && title)).toEqual([
      'Endpoint',
      'Key',
      'Network',
      'Clock',
      'Credits',
    ]);
    expect(findings.at(-1)?.detail).toContain(`used ${gateway.usage.credits} of`);
  });

  it.each([
    [{ TATUM_API_KEY: 'wrong' }, 'Key', 'Set TATUM_API_KEY'],
    [{ SUI_NETWORK: 'testnet' }, 'Network', 'Set SUI_NETWORK=sandbox'],
    [{ TATUM_MONTHLY_CREDITS: '2' }, 'Credits', 'Add credits'],
    [{ POLL_IDLE_MS: 'soon' }, 'Endpoint', 'POLL_IDLE_MS'],
  ])('says what to fix for %o', async (env, title, advice) => {
    const { gateway } = await Stage.open();
    expect(await failures({ ...gateway.env, ...env })).toEqual([
      { ok: false, title, detail: expect.stringContaining(advice) },
    ]);
  });

  it('notices a clock that disagrees with the chain', async () => {
    const { gateway } = await Stage.open({ clock: new SimulatedClock({ start: Date.now() + 600_000 }) });
    expect(await failures(gateway.env)).toMatchObject([
      { title: 'Clock', detail: expect.stringContaining('behind the chain') },
    ]);
  });
});

describe('classifying digests', () => {
  it('gives what the chain has, and leaves out what it has not', async () => {
    const { gateway } = await Stage.open();
    const { address: sender } = gateway.chain.wallet('owner');
    const { digest } = gateway.chain.act(sender, pay);
    const records = await classifyDigests(gateway.env, [digestOf('never sent'), digest]);
    expect([...records]).toMatchObject([
      [digest, { sender, activity: { action: { category: 'transfer', target: pay.to } } }],
    ]);
  });

  it('fetches the events beyond the first fifty', async () => {
    const stage = await Stage.open();
    const { chain, env } = stage.gateway;
    const { digest, effects } = chain.act(chain.wallet('owner').address, { do: 'stake', amount: ONE_SUI });
    const filler = { contents: { type: { repr: `${addressOf('noise')}::noise::Made` }, json: {} } };
    effects.events.nodes.unshift(...Array(120).fill(filler));
    expect((await classifyDigests(env, [digest])).get(digest)?.activity?.action.target).toBe(VALIDATOR);
    expect(stage.sent('Part')).toBe(2);
  });

  it('asks for the object types that the effects lack', async () => {
    const stage = await Stage.open();
    const { chain, env } = stage.gateway;
    const { digest, effects } = chain.act(chain.wallet('owner').address, { do: 'sendNft', to: pay.to });
    const typed = effects.effectsJson.changedObjects;
    stage.gateway.onRequest = (body) => {
      const untyped = typed?.map(({ objectType: _, ...change }) => change);
      effects.effectsJson.changedObjects = body.includes('objectChanges') ? typed : untyped;
    };
    const { activity } = (await classifyDigests(env, [digest])).get(digest) ?? {};
    expect(activity?.footprint.objectsOut).toEqual([{ type: TYPES.nft, to: pay.to }]);
  });
});
