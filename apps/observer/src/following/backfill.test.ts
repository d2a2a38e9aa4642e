import { keyOf, setAside } from '@shadowright/bus';
import { DAY, HOUR } from '@shadowright/core';
import { aDecision, addressOf, anAction, anActivity, memoriesOf } from '@shadowright/core/testing';
import {
  addBulkWallets,
  checkpointAt,
  MAINNET_FLOOR,
  ONE_SUI,
  PACKAGES,
  PASSING_FAULTS,
} from '@shadowright/sandbox';
import { decisions, lessons, origins, progress, watches } from '@shadowright/shared';
import { describe, expect, it } from 'vitest';
import { Stage } from '../testing.ts';

const pay = { do: 'send', to: addressOf('payee'), amount: ONE_SUI } as const;

async function withHistory(length: number, options = {}) {
  const stage = await Stage.open(options);
  const [{ address: wallet } = { address: '' }] = addBulkWallets(stage.gateway.chain, {
    wallets: 1,
    decisions: length,
  });
  return { stage, wallet };
}

async function digestsSeen(stage: Stage, wallet: string) {
  return (await stage.decisionsOf(wallet)).map(({ digest }) => digest);
}

describe('backfill', () => {
  it('numbers a long history in chain order, each decision naming the one before', async () => {
    const { stage, wallet } = await withHistory(120);
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 120, share: 1, historyFloor: MAINNET_FLOOR });

    const seen = await stage.decisionsOf(wallet);
    const onChain = stage.digestsOnChain(wallet);
    expect(seen.map(({ digest }) => digest)).toEqual(onChain);
    expect(seen.map(({ previousDigest }) => previousDigest)).toEqual([null, ...onChain.slice(0, -1)]);
    expect(stage.sent('History')).toBe(3);
  });

  it('reads short histories together', async () => {
    const stage = await Stage.open();
    const wallets = addBulkWallets(stage.gateway.chain, { wallets: 20, decisions: 2 }).map(
      ({ address }) => address,
    );
    await stage.watch(...wallets);
    await stage.startObserver();
    for (const wallet of wallets) await stage.reaches(wallet, { phase: 'live', decisions: 2 });
    expect(stage.sent('History')).toBe(0);
    expect(stage.sent('ByDigest')).toBeLessThan(5);
  });

  it('loses and repeats nothing while the gateway misbehaves in every passing way', async () => {
    const rates = Object.fromEntries(
      PASSING_FAULTS.filter((fault) => fault !== 'tooFast').map((fault) => [fault, 0.08]),
    );
    const { stage, wallet } = await withHistory(150, {
      faults: { ...rates, shortPage: 0.6, emptyPage: 0.4 },
      stallMs: 1,
    });
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 150 });
    expect(await digestsSeen(stage, wallet)).toEqual(stage.digestsOnChain(wallet));
    expect(stage.gateway.faults.struck).toMatchObject({
      emptyPage: expect.any(Number),
      shortPage: expect.any(Number),
    });
  });

  it('keeps the order of more transactions in one checkpoint than a page holds', async () => {
    const stage = await Stage.open();
    const wallet = addressOf('bot');
    const at = Date.now() - HOUR;
    stage.gateway.chain.follow({
      address: wallet,
      length: 70,
      repertoire: [pay],
      timeAt: () => at,
      stepAt: () => pay,
    });
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 70 });
    expect(await digestsSeen(stage, wallet)).toEqual(stage.digestsOnChain(wallet));
  });

  it('passes over what is no decision, and gives an upgrade the original package', async () => {
    const stage = await Stage.open();
    const { chain } = stage.gateway;
    const { address: wallet } = chain.wallet('owner');
    chain.act(wallet, { do: 'claimVault' });
    chain.act(wallet, { ...pay, to: wallet });
    chain.world.packages.upgrade('alphaLend');
    chain.act(wallet, { do: 'claimVault' });
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 2 });
    const targets = (await stage.decisionsOf(wallet)).map(({ action }) => action.target);
    expect(targets).toEqual([PACKAGES.alphaLend, PACKAGES.alphaLend]);
  });

  it('keeps few decisions ahead of a stuck wallet, which holds up no other', async () => {
    const stage = await Stage.open({ env: { BACKFILL_WALLETS: '1' } });
    const [stuck = '', unsealed = '', other = ''] = addBulkWallets(stage.gateway.chain, {
      wallets: 3,
      decisions: 30,
    }).map(({ address }) => address);
    stage.unsealed.add(stuck).add(unsealed);
    await stage.seal(stuck, 1);
    await stage.startObserver();
    await stage.watch(stuck, unsealed, other);
    await stage.reaches(other, { phase: 'live', decisions: 30 });
    await expect.poll(() => stage.decisionsOf(stuck)).toHaveLength(4);
    await stage.polls(2);
    expect(await stage.decisionsOf(stuck)).toHaveLength(4);
    expect(await stage.decisionsOf(unsealed)).toEqual([]);
  });

  it("halts a huge history at its wallet's limit, and says so", async () => {
    const { stage, wallet } = await withHistory(100_000, { env: { TATUM_MONTHLY_CREDITS: '200' } });
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, {
      phase: 'halted',
      problem: expect.stringContaining("This wallet's 4 credits"),
    });
    expect(stage.sent('History')).toBe(2);
  });
});

describe('resuming', () => {
  it('makes no decision of what a forgotten wallet did before it was watched again', async () => {
    const { stage, wallet } = await withHistory(5);
    const since = stage.gateway.chain.ledger.histories.get(wallet)?.time(3);
    await stage.bus.create(origins, wallet, { wallet, at: 0, source: 'watch', inherited: 0, since });
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 2 });
    expect(await digestsSeen(stage, wallet)).toEqual(stage.digestsOnChain(wallet).slice(3));
  });

  it('goes on after the last decision, without reading the earlier ones again', async () => {
    const stage = await Stage.open();
    const { chain } = stage.gateway;
    const { address: wallet } = chain.wallet('owner');
    chain.act(wallet, pay);
    const first = await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 1 });
    await first.stop();

    const { digest } = chain.act(wallet, pay);
    stage.requests.length = 0;
    await stage.startObserver();
    await stage.reaches(wallet, { phase: 'live', decisions: 2 });
    expect(
      stage.requests.filter(({ name }) => name === 'ByDigest').map(({ variables }) => variables.keys),
    ).toEqual([[digest]]);
  });

  it('goes on after the last inherited lesson', async () => {
    const { stage, wallet } = await withHistory(5);
    const history = stage.gateway.chain.ledger.histories.get(wallet);
    const onChain = stage.digestsOnChain(wallet);
    const [, , made] = memoriesOf(wallet, Array(3).fill({ action: anAction('claim') }));
    const text = made?.text
      .replace(made.digest, onChain[2] ?? '')
      .replace('"checkpoint":3', `"checkpoint":${history?.checkpoint(2)}`);
    await stage.bus.create(lessons, keyOf(wallet, 3), lessons.decode(JSON.stringify({ v: 1, text })));
    await stage.bus.create(origins, wallet, { wallet, at: 0, source: 'restore', inherited: 3 });
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 5 });
    expect(await stage.bus.get(decisions, keyOf(wallet, 3))).toBeUndefined();
    expect(await stage.bus.get(decisions, keyOf(wallet, 4))).toMatchObject({
      digest: onChain[3],
      previousDigest: onChain[2],
    });
  });

  it('halts where the gateway does not list the last stored decision', async () => {
    const { stage, wallet } = await withHistory(5);
    const stored = {
      ...aDecision(wallet, 1, anActivity(anAction('claim'))),
      checkpoint: checkpointAt(Date.now() - DAY),
    };
    await stage.bus.create(decisions, keyOf(wallet, 1), stored);
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, {
      phase: 'halted',
      decisions: 1,
      problem: expect.stringContaining(`does not list ${stored.digest}`),
    });
  });

  it('halts at history that was pruned while it was away, unless told to accept the gap', async () => {
    const stage = await Stage.open();
    const { chain } = stage.gateway;
    const { address: wallet } = chain.wallet('owner');
    chain.script(
      wallet,
      [3, 2, 1].map((days) => ({ ...pay, at: Date.now() - days * DAY })),
    );
    const [oldest] = chain.ledger.recorded(wallet).nodes;
    const stored = {
      ...aDecision(wallet, 1, anActivity(anAction('transfer'))),
      digest: oldest?.digest ?? '',
    };
    await stage.bus.create(decisions, keyOf(wallet, 1), {
      ...stored,
      checkpoint: oldest?.effects.checkpoint.sequenceNumber ?? 0,
    });
    stage.gateway.floor = checkpointAt(Date.now() - 1.5 * DAY);
    const strict = await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'halted', problem: expect.stringContaining('ACCEPT_HISTORY_GAPS') });
    await strict.stop();

    await stage.startObserver({ ACCEPT_HISTORY_GAPS: 'true' });
    await stage.reaches(wallet, { phase: 'live', decisions: 2, historyFloor: stage.gateway.floor });
    expect(await Array.fromAsync(stage.bus.read(setAside))).toEqual([]);
  });

  it('forgets the progress of an unwatched wallet, and takes it up where it was left', async () => {
    const { stage, wallet } = await withHistory(3);
    await stage.startObserver();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live' });
    await stage.bus.remove(watches, wallet);
    await expect.poll(() => stage.bus.get(progress, wallet)).toBeUndefined();
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 3 });
    expect(stage.sent('ByDigest')).toBe(1);
  });
});
