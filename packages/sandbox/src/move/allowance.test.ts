import { SuiGraphQLClient } from '@mysten/sui/graphql';
import { Transaction } from '@mysten/sui/transactions';
import { DAY } from '@shadowright/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Chain, COINS, RECIPIENTS, Rejection, startGateway, syntheticKeypair } from '../index.ts';

const { USDC } = COINS;
const FUNDS = `0x2::balance::Balance<${USDC}>`;
const RATE_LIMIT = '0x2::allowance::RateLimit';
const START = Date.parse('2027-01-31T12:00:00Z');

function setUp() {
  const clock = { time: START, now: () => clock.time };
  const chain = new Chain({ clock });
  const funder = chain.wallet('funder', 'address balance').address;
  const spender = chain.wallet('spender').address;
  const land = (sender, tx) => chain.execute(chain.bytes(sender, tx));
  const outcome = ({ effects }) => effects.executionError?.abortCode ?? effects.status;
  const cap = () => chain.world.ownedBy(funder).findLast(({ capOf }) => capOf);

  function create({ name = 'rent', lifetimeCap = null, start = null, expiry = null, rate }) {
    const tx = new Transaction();
    const limit =
      rate && tx.moveCall({ target: `0x2::allowance::${rate[0]}_rate_limit`, arguments: rate[1](tx.pure) });
    const option = tx.moveCall({
      target: `0x1::option::${rate ? 'some' : 'none'}`,
      typeArguments: [RATE_LIMIT],
      arguments: rate ? [limit] : [],
    });
    const { pure } = tx;
    const limits = [pure.option('u256', lifetimeCap), pure.option('u64', start), pure.option('u64', expiry)];
    tx.moveCall({
      target: '0x2::allowance::new',
      typeArguments: [FUNDS],
      arguments: [pure.string(name), pure.address(spender), ...limits, option],
    });
    return outcome(land(funder, tx));
  }

  function spending(amount, allowance = cap().capOf, from = funder) {
    const tx = new Transaction();
    const withdrawal = tx.withdrawal({ amount, type: USDC, from: 'allowance', allowance, funder: from });
    const balance = tx.moveCall({
      target: '0x2::allowance::balance_spend',
      typeArguments: [USDC],
      arguments: [tx.object(allowance), withdrawal, tx.object('0x6')],
    });
    const to = tx.pure.address(RECIPIENTS.friend);
    tx.moveCall({ target: '0x2::balance::send_funds', typeArguments: [USDC], arguments: [balance, to] });
    return tx;
  }

  const spend = (amount, sender = spender) => outcome(land(sender, spending(amount)));
  return { clock, chain, funder, spender, land, cap, create, spending, spend };
}

const periodic = (periodMs, limit) => ['periodic', (pure) => [pure.u64(periodMs), pure.u256(limit)]];

describe('an allowance', () => {
  it("debits the funder's address balance, and charges the spender for gas", () => {
    const { create, land, spending, funder, spender } = setUp();
    create({ rate: periodic(DAY, 100) });
    const changes = land(spender, spending(60n)).effects.balanceChangesJson;
    expect(changes).toHaveLength(3);
    expect(changes).toContainEqual({ address: funder, coinType: USDC, amount: '-60' });
    expect(changes).toContainEqual({ address: RECIPIENTS.friend, coinType: USDC, amount: '60' });
    expect(changes).toContainEqual({ address: spender, coinType: COINS.SUI, amount: expect.any(String) });
  });

  it('counts rate windows from the first spend, and stops at the lifetime cap', () => {
    const { create, spend, clock } = setUp();
    create({ lifetimeCap: 250n, rate: periodic(10 * DAY, 100) });
    const at = (day, amount) => {
      clock.time = START + day * DAY;
      return spend(amount);
    };
    expect([at(7, 60n), at(12, 41n), at(16.9, 40n), at(17.1, 100n), at(28, 51n), at(28, 50n)]).toEqual([
      'SUCCESS',
      '4',
      'SUCCESS',
      'SUCCESS',
      '3',
      'SUCCESS',
    ]);
  });

  it('renews a monthly limit on the last day of a shorter month', () => {
    const { create, spend, clock } = setUp();
    create({ rate: ['monthly', (pure) => [pure.u256(100)]] });
    const outcomes = ['01-31T13', '02-27T23', '02-28T01', '03-30T23', '03-31T01'].map((time) => {
      clock.time = Date.parse(`2027-${time}:00:00Z`);
      return spend(100n);
    });
    expect(outcomes).toEqual(['SUCCESS', '4', 'SUCCESS', '4', 'SUCCESS']);
  });

  it('serves only its spender, from its start until its expiry', () => {
    const { create, spend, clock, chain } = setUp();
    create({ lifetimeCap: 100n, start: START + DAY, expiry: START + 2 * DAY });
    expect(spend(1n)).toBe('8');
    clock.time += 1.5 * DAY;
    expect([spend(1n, chain.wallet('stranger').address), spend(1n)]).toEqual(['0', 'SUCCESS']);
    clock.time += DAY;
    expect(spend(1n)).toBe('2');
  });

  it.each([
    ['5', { expiry: START + DAY }],
    ['15', { lifetimeCap: 1n }],
    ['7', { rate: periodic(0, 1) }],
    ['12', { name: 'é'.repeat(65), rate: periodic(1, 1) }],
    ['13', { lifetimeCap: 0n, expiry: START + DAY }],
    ['14', { start: START, expiry: START, lifetimeCap: 1n }],
  ])('aborts with %s when its settings make no sense', (code, settings) => {
    expect(setUp().create(settings)).toBe(code);
  });

  it('cannot be made under an older protocol', () => {
    const { create, chain } = setUp();
    chain.world.allowancesEnabled = false;
    expect(create({ rate: periodic(DAY, 1) })).toBe('16');
  });

  it('draws on nothing but the address balance of its own funder', () => {
    const { create, land, spending, spender, cap, chain, funder } = setUp();
    create({ rate: periodic(DAY, 10n ** 18n) });
    const other = chain.wallet('other', 'address balance').address;
    expect(() => land(spender, spending(1n, cap().capOf, other))).toThrow('not an allowance');
    chain.fund(funder, 10n ** 15n, USDC);
    expect(() => land(spender, spending(10n ** 14n))).toThrow('Insufficient address balance');
  });

  it('is gone once revoked', () => {
    const { create, land, spending, funder, spender, cap, chain } = setUp();
    create({ rate: periodic(DAY, 100) });
    const granted = chain.bytes(spender, spending(1n));
    const tx = new Transaction();
    const objects = [tx.object(cap().id), tx.object(cap().capOf)];
    tx.moveCall({ target: '0x2::allowance::revoke', typeArguments: [FUNDS], arguments: objects });
    expect(land(funder, tx).effects.status).toBe('SUCCESS');
    expect(cap()).toBeUndefined();
    expect(() => chain.execute(granted)).toThrow(Rejection);
  });

  it("is spent with the SDK's own helper at the public endpoint, and lists what affected it", async () => {
    const { create, spend, cap, chain, funder, spender } = setUp();
    const gateway = await startGateway({ chain });
    onTestFinished(gateway.stop);
    const client = new SuiGraphQLClient({ url: gateway.publicUrl, network: 'sandbox' });
    create({ rate: periodic(DAY, 100) });
    const id = cap().capOf;
    const transaction = new Transaction();
    const coin = transaction.coin({ allowance: { objectId: id, funder }, balance: 70n, type: USDC });
    transaction.transferObjects([coin], RECIPIENTS.friend);
    await client.core.signAndExecuteTransaction({ transaction, signer: syntheticKeypair('spender') });
    spend(70n);
    chain.act(spender, { do: 'claimVault' });

    const { data } = await client.query({
      query: `{
        object(address: "${id}") { asMoveObject { contents { json } } }
        transactions(filter: { affectedObject: "${id}" }) { nodes { sender { address } effects { status } } }
      }`,
      variables: {},
    });
    expect(data.object.asMoveObject.contents.json).toMatchObject({
      current_spend: '70',
      settings: { funder, spender, rate_limit: { spent: '70', window: { pos0: String(DAY) } } },
    });
    expect(data.transactions.nodes.map(({ sender, effects }) => [sender.address, effects.status])).toEqual([
      [funder, 'SUCCESS'],
      [spender, 'SUCCESS'],
      [spender, 'FAILURE'],
    ]);
    expect(gateway.usage.requests).toBe(0);
  });
});
