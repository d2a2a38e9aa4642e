import { Transaction } from '@mysten/sui/transactions';
import { keyOf } from '@shadowright/bus';
import { DAY } from '@shadowright/core';
import { observer } from '@shadowright/observer';
import { COINS, madeUpAddress, ONE_SUI, ONE_USDC, RECIPIENTS } from '@shadowright/sandbox';
import { decisions, lessons, origins, watches } from '@shadowright/shared';
import { EmbeddedTransport } from '@shadowright/shared/testing';
import { classify, formerReading, readTransaction } from '@shadowright/sui';
import { expect, it } from 'vitest';
import { verifyOnChain } from '../apps/cli/src/commands/verify-chain.ts';
import { gist, LOOP, startWorld } from './support/world.ts';

const ROUNDS = 14;
const SWAP = { do: 'swapOnDeepBook', sell: COINS.USDC, amount: 20n * ONE_USDC, minimum: 9_900_000_000n };
const COLLECTOR = madeUpAddress('fee collector');

/** A wallet whose weekly decisions are on the bus as version 0.1 read and stored them. */
async function upgraded(build) {
  const transport = new EmbeddedTransport(':memory:');
  const world = await startWorld({ transport, services: LOOP.filter((service) => service !== observer) });
  const { chain, clock, bus } = world;
  const { address: wallet } = chain.wallet('owner');
  const bytes = (...more) => chain.bytes(wallet, build(chain.purse(wallet), ...more));
  await bus.create(origins, wallet, { wallet, at: clock.now(), source: 'watch', inherited: 0 });
  await bus.put(watches, wallet, { wallet, name: null });
  let previousDigest = null;
  for (let seq = 1; seq <= ROUNDS; seq++) {
    const transaction = readTransaction(chain.execute(bytes()));
    const { inputs, ...footprint } = classify(transaction).activity.footprint;
    const { digest, checkpoint, at } = transaction;
    const decision = {
      ...formerReading(transaction),
      footprint,
      wallet,
      seq,
      digest,
      previousDigest,
      checkpoint,
      at,
    };
    await bus.create(decisions, keyOf(wallet, seq), decision);
    previousDigest = digest;
    clock.advance(7 * DAY);
  }
  const memory = async (seq) => {
    await expect.poll(() => bus.get(lessons, keyOf(wallet, seq))).toBeDefined();
    return bus.get(lessons, keyOf(wallet, seq));
  };
  await memory(ROUNDS);
  await world.start([observer]);
  const board = async () => (await world.call('GET', `/v1/wallets/${wallet}/board`)).body;
  await expect.poll(board).toMatchObject({ progress: { phase: 'live' } });
  const check = async (what) => gist(await world.shadowright.check(wallet, what));
  return { ...world, wallet, bytes, memory, check };
}

it('compares arguments with those of old memories, which it reads from the chain once', async () => {
  const { bytes, check, gateway } = await upgraded((_, change) => ({ ...SWAP, ...change }));
  const sent = [];
  gateway.onRequest = (body) => sent.push(body);
  expect(await check(bytes({ minimum: 0n }))).toBe('ask low-minimum');
  expect(await check(bytes())).toBe('allow');
  expect(sent.filter((body) => body.includes('query ByDigest'))).toHaveLength(1);
});

it('keeps the stored action, and so the licence, for a wallet that repeats what was misread', async () => {
  const { chain, clock, gateway, wallet, bytes, memory, check } = await upgraded(
    (purse, to = RECIPIENTS.savings) => {
      const tx = new Transaction();
      tx.transferObjects([purse.coin(tx, COINS.SUI, 50n * ONE_SUI)], to);
      tx.transferObjects([purse.coin(tx, COINS.USDC, ONE_USDC / 100n)], COLLECTOR);
      return tx;
    },
  );
  chain.execute(bytes());
  expect(await memory(ROUNDS + 1)).toMatchObject({ hit: true, action: { target: COLLECTOR } });
  clock.advance(7 * DAY);
  expect(await check(bytes())).toBe('allow');

  const friend = madeUpAddress('friend');
  chain.execute(bytes(friend));
  expect((await memory(ROUNDS + 2)).action).toMatchObject({ target: friend, coin: COINS.SUI });

  const memories = await Promise.all(Array.from({ length: ROUNDS + 2 }, (_, index) => memory(index + 1)));
  const verify = (memories) =>
    verifyOnChain(gateway.env, { network: 'sandbox', wallet, count: memories.length, memories });
  await verify(memories);
  await expect(verify(memories.with(0, { ...memories[0], amount: 1n }))).rejects.toThrow('Memory 1:');
});
