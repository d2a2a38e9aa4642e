import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '@shadowright/bus';
import { DAY, HOUR } from '@shadowright/core';
import { FAST_RELAYER, RECIPIENTS, startRelayer, syntheticKeypair } from '@shadowright/sandbox';
import { allowances, decisions, progress, watches } from '@shadowright/shared';
import { EmbeddedTransport, noNats, startNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { STREAMS } from '../apps/cli/src/access/catalogue.ts';
import { addAgent, signIn } from './support/callers.ts';
import { apiOf, startPermits, WALLET } from './support/permits.ts';
import { LOOP, startWorld } from './support/world.ts';

const SEND = { do: 'send', to: RECIPIENTS.savings, amount: 5_000_000_000n };
const forget = (call, address, headers) => call('DELETE', `/v1/wallets/${address}?forget=true`, { headers });

describe('forgetting a wallet', () => {
  it("leaves nothing of it on the bus, in the database's files or in the relayer's index", async () => {
    const relayer = await startRelayer({ ...FAST_RELAYER, delays: { writeMs: 20 } });
    onTestFinished(() => relayer.stop());
    const { bus, call, clock, dataDir, owner } = await startWorld({ env: relayer.env, start: Date.now() });
    const [gone, kept] = [await owner('gone', () => [SEND]), await owner('kept', () => [SEND])];
    await gone.route('PUT', 'policy', { defaults: { lapseDays: 90 } });
    await gone.check(SEND);
    const agent = await addAgent(call, gone.address);
    for (const { board } of [gone, kept])
      await expect.poll(board).toMatchObject({ walrus: { stored: 14, pending: 0 } });
    const decision = await bus.get(decisions, keyOf(gone.address, 1));

    expect((await forget(call, gone.address, agent.headers)).status).toBe(403);
    const { body } = await forget(call, gone.address);
    expect(body.forgotten.walrusUntil).toBeGreaterThan(clock.now() + 41 * DAY);
    await expect(bus.create(decisions, keyOf(gone.address, 1), decision)).rejects.toThrow(
      'has been forgotten',
    );
    await bus.put(progress, gone.address, {
      ...(await bus.get(progress, kept.address)),
      wallet: gone.address,
    });

    const mentions = (text) => text.includes(gone.address.slice(2));
    await expect.poll(() => relayer.vault.memories().filter(({ text }) => mentions(text)).length).toBe(0);
    expect(relayer.vault.memories().length).toBeGreaterThanOrEqual(14);
    for (const topic of STREAMS.filter(({ decode }) => decode)) {
      const messages = await Array.fromAsync(bus.read(topic), ({ key, value }) => key + topic.encode(value));
      expect(messages.filter(mentions), topic.kind).toEqual([]);
    }
    const files = readdirSync(dataDir).filter((name) => name.startsWith('bus.sqlite'));
    expect(files.filter((name) => mentions(readFileSync(join(dataDir, name), 'latin1')))).toEqual([]);
    expect(mentions(JSON.stringify((await call('GET', '/v1/wallets')).body))).toBe(false);
    expect((await gone.route('GET', 'board')).status).toBe(404);
    expect((await call('GET', `/v1/wallets/${gone.address}/board`, { headers: agent.headers })).status).toBe(
      401,
    );
    expect(await kept.board()).toMatchObject({ memories: 14, paused: false });
  });

  it.for(['embedded', 'NATS'])(
    'lets its owner watch it again, paused and with only later decisions (%s, two replicas)',
    async (kind, { skip }) => {
      skip(kind === 'NATS' && Boolean(noNats));
      const nats = kind === 'NATS' && (await startNats());
      if (nats) onTestFinished(() => nats.stop());
      const world = await startWorld(
        nats ? { env: { NATS_URL: nats.url } } : { transport: new EmbeddedTransport(':memory:') },
      );
      const { call, chain, clock } = world;
      const { address, board } = await world.owner('owner', () => [SEND]);
      const replica = apiOf(await world.start(LOOP.slice(1)));
      await replica('GET', `/v1/wallets/${address}/board`);
      const asOwner = async () => (await signIn(call, syntheticKeypair('owner'))).headers;
      expect((await forget(call, address, await asOwner())).status).toBe(200);

      chain.act(address, SEND);
      clock.advance(HOUR);
      expect(
        (await replica('POST', '/v1/wallets', { body: { address }, headers: await asOwner() })).status,
      ).toBe(200);
      await expect.poll(board).toMatchObject({ memories: 0, paused: true, progress: { phase: 'live' } });
      clock.advance(HOUR);
      chain.act(address, SEND);
      await expect.poll(board).toMatchObject({ memories: 1, broken: null, sealed: { seq: 2 } });
      expect((await replica('GET', `/v1/wallets/${address}/board`)).body).toMatchObject({
        memories: 1,
        paused: true,
      });
    },
  );

  it('reaches a replica that was cut off during the purge, and never had the wallet open', async () => {
    const { bus, call, forgotten } = await startPermits();
    const listed = async () => (await call('GET', '/v1/wallets')).body.total;
    await bus.put(watches, WALLET, { wallet: WALLET, name: 'Savings' });
    await expect.poll(listed).toBe(1);
    await forgotten.write(WALLET, { state: 'forgotten', at: 1, stoppedByOperator: false });
    expect(await listed()).toBe(0);
  });

  it("outlasts a restart with the wallet in WATCH, keeps the operator's stop, and needs its key", async () => {
    const world = await startWorld();
    const { address } = await world.owner('owner', () => [SEND], { rounds: 2 });
    await world.call('DELETE', `/v1/wallets/${address}`);
    await forget(world.call, address, (await signIn(world.call, syntheticKeypair('owner'))).headers);
    await world.stop();

    const other = world.chain.wallet('other').address;
    world.settings.WATCH = `${address},${other}`;
    const again = await world.start(LOOP);
    const call = apiOf(again);
    await expect
      .poll(async () => (await call('GET', '/v1/wallets')).body.wallets)
      .toMatchObject([{ address: other }]);
    const { headers } = await signIn(call, syntheticKeypair('owner'));
    expect((await call('POST', '/v1/wallets', { body: { address }, headers })).body.message).toContain(
      'operator stopped',
    );
    await again.stop();
    rmSync(join(world.settings.DATA_DIR, 'keys/forget-secret'));
    await expect(world.start(LOOP)).rejects.toThrow('forget-secret');
  });

  it('is refused while an allowance is live, and for a slip in the query', async () => {
    const { bus, call, clock, owner } = await startWorld();
    const { address, board } = await owner('owner', () => [SEND], { rounds: 2 });
    const limits = {
      spender: address,
      coin: 'coin',
      perPeriod: 1n,
      periodMs: DAY,
      lifetimeCap: 9n,
      expiresAt: clock.now() + DAY,
    };
    const state = {
      spent: 0n,
      period: null,
      revoked: false,
      refusal: null,
      funds: null,
      seen: { checkpoint: 0, digests: null },
    };
    await bus.put(allowances, address, {
      wallet: address,
      allowances: [{ ...limits, ...state, id: address, capId: address, chore: 'rent' }],
    });
    expect(await forget(call, address)).toMatchObject({
      status: 409,
      body: { message: expect.stringContaining('1 live allowance') },
    });
    expect((await call('DELETE', `/v1/wallets/${address}?forgot=true`)).status).toBe(400);
    expect(await board()).toMatchObject({ memories: 2, watching: true });
  });
});
