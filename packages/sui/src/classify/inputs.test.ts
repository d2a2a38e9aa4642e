import { ARGUMENT_RULES, applyRules, FOOTPRINT_RULES, SUI, toJson } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readTransaction } from '../read/transaction.ts';
import { APP, activityOf, id, POOL, packageOf, shared } from '../testing/example.ts';
import { noRealData, realRows } from '../testing/real-data.ts';
import { classify } from './classify.ts';

const inputsOf = (does) => activityOf({ does }).footprint.inputs;
const calling = (target, args) => inputsOf((tx) => tx.moveCall({ target, arguments: args(tx) }));

describe('the record of what calls were given', () => {
  it('differs wherever the bytes of an argument do', () => {
    const bytes = fc.uint8Array({ minLength: 1, maxLength: 40 });
    const given = (value) => calling(`${APP}::a::b`, (tx) => [tx.pure(value)]);
    fc.assert(
      fc.property(bytes, fc.nat(), fc.nat(7), (value, at, bit) => {
        const index = at % value.length;
        expect(given(value.with(index, value[index] ^ (1 << bit)))).not.toEqual(given(value));
      }),
    );
  });

  it("is the same however the wallet's coins were fetched", () => {
    const fromBalance = (tx) =>
      tx.moveCall({
        target: '0x2::coin::redeem_funds',
        typeArguments: [SUI],
        arguments: [tx.withdrawal({ amount: 5n, type: SUI })],
      });
    expect(calling(`${APP}::a::b`, (tx) => [fromBalance(tx)])).toEqual(
      calling(`${APP}::a::b`, (tx) => [tx.splitCoins(tx.gas, [5n])[0]]),
    );
  });

  it('keeps many like calls as one group, with the range of each number', () => {
    const { groups } = inputsOf((tx) =>
      [7, 3, 5].map((n) => tx.moveCall({ target: `${APP}::a::b`, arguments: [tx.pure.u64(n)] })),
    );
    expect(groups).toMatchObject([{ times: 3, numbers: { 0: [3n, 7n] } }]);
  });

  it('holds no groups where there are over 64', () => {
    const texts = Array.from({ length: 65 }, (_, n) => `a long name ${n}`);
    expect(
      inputsOf((tx) =>
        texts.map((text) => tx.moveCall({ target: `${APP}::a::b`, arguments: [tx.pure.string(text)] })),
      ).groups,
    ).toBeNull();
  });

  it("takes a bridge's u32 for a chain id, which has no range", () => {
    const domain = (tx) => [tx.pure.u32(3)];
    expect(
      calling(`${packageOf('Circle CCTP')}::deposit_for_burn::deposit_for_burn`, domain).groups[0].numbers,
    ).toBeUndefined();
    expect(calling(`${APP}::pool::open_position`, domain).groups[0].numbers).toEqual({ 0: [3n] });
  });

  it.each([
    ['Wormhole', 'vaa::parse_and_verify'],
    ['Pyth', 'pyth::create_authenticated_price_infos_using_accumulator'],
  ])('leaves out the signed data that %s is given, but not that of a look-alike', (protocol, name) => {
    const update = (target, data) =>
      calling(`${target}::${name}`, (tx) => [shared(tx, POOL), tx.pure.string(data)]);
    expect(update(packageOf(protocol), 'one price')).toEqual(update(packageOf(protocol), 'another price'));
    expect(update(APP, 'one price')).not.toEqual(update(APP, 'another price'));
  });

  it("lets an order be cancelled in any pool, but only from the owner's account", () => {
    const cancel = (pool, account) =>
      calling(`${packageOf('DeepBook')}::pool::cancel_order`, (tx) => [
        shared(tx, pool),
        shared(tx, account),
      ]);
    expect(cancel(id('1'), POOL)).toEqual({ ...cancel(id('2'), POOL), varyingObjects: [id('1')] });
    expect(cancel(id('1'), POOL).groups).not.toEqual(cancel(id('1'), id('2')).groups);
  });
});

it.skipIf(noRealData)('is small for each real transaction, which passes against itself', () => {
  for (const transaction of realRows('transactions').map(readTransaction)) {
    const { activity } = classify(transaction);
    if (!activity?.footprint.inputs.groups) continue;
    expect(toJson(activity.footprint.inputs).length).toBeLessThan(2000);
    const facts = { now: transaction.at, activity, precedents: [{ ...activity, at: transaction.at }] };
    const objections = applyRules([...FOOTPRINT_RULES, ...ARGUMENT_RULES], facts);
    expect(
      objections.filter(({ code }) => code !== 'sends-object'),
      transaction.digest,
    ).toEqual([]);
  }
});
