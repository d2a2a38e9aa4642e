import { Transaction } from '@mysten/sui/transactions';
import { DAY, HOUR } from '@shadowright/core';
import { addressOf } from '@shadowright/core/testing';
import { COINS, ONE_SUI } from '@shadowright/sandbox';
import { catchUp } from '@shadowright/shared';
import { createAllowance, revokeAllowances } from '@shadowright/sui';
import { expect, it } from 'vitest';
import { classifyDigests, decisionsLeftOut } from '../main.ts';
import { Stage } from '../testing.ts';

const { USDC } = COINS;
const pay = { do: 'send', to: addressOf('payee'), amount: ONE_SUI } as const;
const NO_POLLS = { POLL_IDLE_MS: `${HOUR}`, POLL_BURST_MS: `${HOUR}` };

async function funded() {
  const stage = await Stage.open();
  const { chain, publicUrl } = stage.gateway;
  const wallet = chain.wallet('owner', 'address balance').address;
  const spender = chain.wallet('spender').address;
  const resolved = async (tx: unknown) => {
    const query =
      'query($tx: JSON!) { simulateTransaction(transaction: $tx, doGasSelection: true) { effects { transaction { transactionBcs } } } }';
    const body = JSON.stringify({ query, variables: { tx } });
    const answer = await fetch(publicUrl, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    return (await answer.json()).data.simulateTransaction.effects.transaction.transactionBcs;
  };
  const cap = () => chain.world.ownedBy(wallet).find(({ capOf }) => capOf);
  const limits = {
    spender,
    coin: USDC,
    periodMs: DAY,
    perPeriod: 1000n,
    lifetimeCap: 1000n,
    expiresAt: Date.now() + DAY,
  };
  const create = async () =>
    chain.execute(
      await resolved(
        createAllowance(
          { wallet, chore: 'rent', limits, wanted: 0n, replaces: [] },
          { balances: new Map(), objects: new Map() },
        ).transaction,
      ),
    );
  const revoking = () =>
    resolved(revokeAllowances(wallet, [{ id: cap().capOf, capId: cap().id, coin: USDC }]));
  const spending = (amount: bigint, sender = spender) => {
    const tx = new Transaction();
    const allowance = cap().capOf;
    const withdrawal = tx.withdrawal({ amount, type: USDC, from: 'allowance', allowance, funder: wallet });
    const balance = tx.moveCall({
      target: '0x2::allowance::balance_spend',
      typeArguments: [USDC],
      arguments: [tx.object(allowance), withdrawal, tx.object('0x6')],
    });
    tx.moveCall({
      target: '0x2::balance::send_funds',
      typeArguments: [USDC],
      arguments: [balance, tx.pure.address(pay.to)],
    });
    return chain.bytes(sender, tx);
  };
  const spend = (amount: bigint, sender?: string) => chain.execute(spending(amount, sender));
  const digests = async () => (await stage.decisionsOf(wallet)).map(({ digest }) => digest);
  return { stage, chain, wallet, spender, create, revoking, spending, spend, digests };
}

it.each([2, 14])(
  "merges %i spends into a wallet's history in chain order, which then verifies",
  async (rounds) => {
    const { stage, chain, wallet, spender, create, spend, digests } = await funded();
    const expected = [chain.act(wallet, pay).digest];
    await create();
    for (let round = 1; round <= rounds; round++) {
      expected.push(spend(BigInt(round)).digest);
      // Only checkpoints order two listings.
      chain.head();
      expected.push(chain.act(wallet, pay).digest);
    }
    spend(5000n);
    spend(1n, chain.wallet('stranger').address);
    await stage.watch(wallet);
    await stage.startObserver();
    await stage.reaches(wallet, { phase: 'live' });
    expect(await digests()).toEqual(expected);

    const decisions = await stage.decisionsOf(wallet);
    expect(decisions[1]).toMatchObject({ wallet, amount: 1n, allowance: { spender } });
    expect(await decisionsLeftOut(stage.gateway.env, wallet, decisions)).toEqual({
      between: [],
      later: null,
    });
    const records = await classifyDigests(stage.gateway.env, expected, { funder: wallet });
    expect(new Set(records.values().map(({ sender }) => sender))).toEqual(new Set([wallet]));
  },
);

it('finds a spend that follows the creation within one poll, and goes on past a revocation in its checkpoint', async () => {
  const { stage, chain, wallet, create, revoking, spending, spend, digests } = await funded();
  await stage.watch(wallet);
  const first = await stage.startObserver(NO_POLLS);
  await stage.reaches(wallet, { phase: 'live' });
  await create();
  const expected = [spend(1n).digest];
  expect(await stage.bus.ask(catchUp, { wallet })).toMatchObject({ decisions: 1 });

  const [lastSpend, revocation] = [spending(2n), await revoking()];
  const checkpoint = chain.head() + 1;
  expected.push(chain.execute(lastSpend, checkpoint).digest);
  chain.execute(revocation, checkpoint);
  await stage.bus.ask(catchUp, { wallet });
  await first.stop();
  chain.head();
  expected.push(chain.act(wallet, pay).digest);
  await stage.startObserver();
  await stage.reaches(wallet, { phase: 'live', decisions: 3 });
  expect(await digests()).toEqual(expected);
});

it('hears of a spend from the stream, which asks for objects only once there is an allowance', async () => {
  const { stage, wallet, create, spend } = await funded();
  const masks: number[] = [];
  stage.gateway.onSubscribe = (paths) => masks.push(paths.length);
  await stage.watch(wallet);
  await stage.startObserver({ ...NO_POLLS, SUI_GRPC_URL: stage.gateway.env.SUI_GRPC_URL });
  await expect.poll(() => stage.credits()).toMatchObject({ stream: { state: 'live' } });
  await stage.reaches(wallet, { phase: 'live' });
  await create();
  await expect.poll(() => masks).toEqual([1, 2]);
  spend(1n);
  await stage.reaches(wallet, { decisions: 1 });
});
