import { HOUR } from '@shadowright/core';
import { addressOf } from '@shadowright/core/testing';
import { ONE_SUI, STREAM_FAULTS } from '@shadowright/sandbox';
import { SimulatedClock } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import { chooseEndpoint } from '../gateway/endpoint.ts';
import { readObserverSettings } from '../settings.ts';
import { Stage, type StageOptions } from '../testing.ts';
import { chooseStream } from './endpoint.ts';

const pay = { do: 'send', to: addressOf('payee'), amount: ONE_SUI } as const;
/** No round of polls comes due, so only the stream can lead to a decision. */
const NO_POLLS = { POLL_IDLE_MS: `${100 * HOUR}`, POLL_BURST_MS: `${100 * HOUR}` };

async function listening({ env, ...options }: StageOptions = {}) {
  const clock = new SimulatedClock({ speed: 5 });
  const stage = await Stage.open({ clock, ...options });
  const { gateway } = stage;
  const masks: string[][] = [];
  gateway.onSubscribe = (paths) => masks.push(paths);
  const { address: wallet } = gateway.chain.wallet('owner');
  await stage.startObserver({ ...NO_POLLS, SUI_GRPC_URL: gateway.env.SUI_GRPC_URL, ...env });
  const becomes = (state: string, detail = '') =>
    expect
      .poll(() => stage.credits())
      .toMatchObject({ stream: { state, detail: expect.stringContaining(detail) } });
  await becomes('live');
  await stage.watch(wallet);
  await stage.reaches(wallet, { phase: 'live' });
  return { stage, clock, gateway, chain: gateway.chain, wallet, masks, becomes };
}

describe('choosing the stream', () => {
  const choose = (env: Record<string, string>) => {
    const settings = readObserverSettings({ TATUM_API_KEY: 'k', ...env });
    return chooseStream(chooseEndpoint('mainnet', settings), settings);
  };
  const TATUM = { SUI_GRPC_URL: 'https://sui-mainnet-grpc.gateway.tatum.io' };

  it("is Sui's public node by default, which never gets the key", () => {
    const free = { host: 'fullnode.mainnet.sui.io:443', isSecure: true, key: undefined, creditsPerMinute: 0 };
    expect(choose({})).toEqual(free);
    expect(choose({ TATUM_STREAM_CREDITS_PER_MINUTE: '5' })).toEqual(free);
  });

  it("is none beside a gateway of the operator's own", () => {
    expect(choose({ SUI_GRAPHQL_URL: 'https://sui.example/graphql' })).toContain('SUI_GRPC_URL');
  });

  it("is Tatum's only at a price that the operator names, and that the plan affords", () => {
    expect(choose(TATUM)).toContain('TATUM_STREAM_CREDITS_PER_MINUTE');
    const priced = { ...TATUM, TATUM_STREAM_CREDITS_PER_MINUTE: '10' };
    expect(choose(priced)).toContain('costs more than');
    expect(choose({ ...priced, TATUM_MONTHLY_CREDITS: '4000000' })).toMatchObject({
      key: 'k',
      creditsPerMinute: 10,
    });
  });
});

describe('the checkpoint stream', () => {
  it('leads to one poll and one read for a decision, and to none for strangers', async () => {
    const { stage, chain, wallet, masks } = await listening({ otherTransactionsPerSecond: 100 });
    stage.requests.length = 0;
    chain.act(chain.wallet('stranger').address, pay);
    chain.act(wallet, pay);
    await stage.reaches(wallet, { decisions: 1 });
    expect(stage.requests.map(({ name }) => name)).toEqual(['Poll', 'ByDigest']);
    expect(masks).toEqual([['transactions.transaction.sender']]);
  });

  it.each(['streamDrop', 'streamStall', 'streamGap'] as const)(
    'fetches what it missed in a %s',
    async (fault) => {
      const { stage, gateway, chain, wallet } = await listening({ env: { STREAM_STALL_MS: '1000' } });
      gateway.faults.next(fault);
      chain.act(wallet, pay);
      await stage.reaches(wallet, { decisions: 1 });
      expect(gateway.faults.struck[fault]).toBe(1);
    },
  );

  it('polls every wallet after a gap that is too long to fetch', async () => {
    const { stage, clock, chain, wallet } = await listening({ env: { POLL_BURST_MS: '1' } });
    chain.script(wallet, [{ ...pay, at: clock.now() + HOUR / 2 }]);
    clock.advance(HOUR);
    await stage.reaches(wallet, { decisions: 1 });
  });

  it('waits for a gateway that trails the stream', async () => {
    const { stage, gateway, chain, wallet } = await listening();
    gateway.lagCheckpoints = 8;
    for (const decisions of [1, 2, 3]) {
      chain.act(wallet, pay);
      await stage.reaches(wallet, { decisions });
    }
  });

  it('says so while it is down, polls meanwhile, and comes back', async () => {
    const { stage, gateway, chain, wallet, becomes } = await listening({ env: { POLL_IDLE_MS: '2000' } });
    gateway.faults.rates.streamDrop = 1;
    await becomes('down', 'Wallets are polled instead');
    chain.act(wallet, pay);
    await stage.reaches(wallet, { decisions: 1 });
    gateway.faults.rates.streamDrop = 0;
    await becomes('live');
  });

  it('is no longer relied on once the slow poll has found what it left out', async () => {
    const { stage, gateway, chain, wallet, becomes } = await listening({
      env: { POLL_IDLE_MS: '50', STREAM_STALL_MS: '1000' },
    });
    gateway.faults.rates.streamOmission = 1;
    for (const decisions of [1, 2, 3]) {
      chain.act(wallet, pay);
      await stage.reaches(wallet, { decisions });
    }
    await becomes('down', 'has left out transactions');
  });

  it('counts each minute of a stream that is paid for', async () => {
    const { stage, clock, gateway } = await listening({ env: { TATUM_STREAM_CREDITS_PER_MINUTE: '10' } });
    clock.advance(61_000);
    await expect.poll(() => stage.credits()).toMatchObject({ usedByPurpose: { stream: 20 } });
    await expect
      .poll(async () => (await stage.credits())?.used)
      .toBeGreaterThanOrEqual(gateway.usage.credits);
  });

  it('gives the decisions that polling gives, while it drops, stalls, skips and omits', async () => {
    const faults = Object.fromEntries(STREAM_FAULTS.map((fault) => [fault, 0.15]));
    const { stage, clock, gateway, chain } = await listening({
      env: { POLL_IDLE_MS: '1000', STREAM_STALL_MS: '200' },
    });
    const wallets = Array.from({ length: 6 }, (_, index) => chain.wallet(`owner ${index}`).address);
    await stage.watch(...wallets);
    Object.assign(gateway.faults.rates, faults);
    for (const fault of STREAM_FAULTS) gateway.faults.next(fault);
    for (const [index, wallet] of wallets.entries())
      chain.script(
        wallet,
        [0, 1, 2, 3, 4].map((step) => ({ ...pay, at: clock.now() + step * 2500 + index * 300 })),
      );
    for (const wallet of wallets) await stage.reaches(wallet, { decisions: 5 });

    const polled = await Stage.open({ chain, clock });
    await polled.watch(...wallets);
    await polled.startObserver();
    for (const wallet of wallets) {
      await polled.reaches(wallet, { decisions: 5 });
      expect(await stage.decisionsOf(wallet)).toEqual(await polled.decisionsOf(wallet));
    }
    expect(Object.keys(gateway.faults.struck)).toEqual(
      expect.arrayContaining(['streamDrop', 'streamStall', 'streamGap']),
    );
  });
});
