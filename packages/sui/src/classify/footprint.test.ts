import { bcs } from '@mysten/sui/bcs';
import type { Transaction } from '@mysten/sui/transactions';
import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { coinObjectType } from '../move-types.ts';
import { readTransaction } from '../read/transaction.ts';
import {
  APP,
  activityOf,
  type Example,
  FRIEND,
  id,
  lineOf,
  ME,
  ONE,
  owned,
  POOL,
  STRANGER,
  shared,
  transactionOf,
  USDC,
} from '../testing/example.ts';
import { classify } from './classify.ts';
import { lacksObjectTypes } from './objects.ts';

const THING = id('1');
const NFT = `${APP}::things::Penguin`;

/** The owner's swap, with something more. */
function swapAnd(more: (tx: Transaction) => unknown, example: Partial<Example> = {}): Example {
  return {
    ...example,
    does: (tx) => [tx.moveCall({ target: `${APP}::pool::swap`, arguments: [shared(tx, POOL)] }), more(tx)],
    moves: [[-ONE, USDC], [ONE, SUI], ...(example.moves ?? [])],
  };
}
const footprintOf = (example: Partial<Example>) => activityOf(swapAnd(() => {}, example)).footprint;

describe('a footprint', () => {
  it('holds all that a plain swap touched', () => {
    expect(footprintOf({})).toEqual({
      spent: [{ coin: USDC, amount: ONE }],
      received: [{ coin: SUI, amount: ONE }],
      paid: [],
      objectsOut: [],
      calls: [`${APP}::pool::swap`],
      sharedObjects: [POOL],
      namedAddresses: [],
      gasBudget: 50_000_000n,
      inputs: { packages: [APP], ownedObjects: [], groups: [{ call: 0, fingerprint: expect.any(String) }] },
    });
  });

  it('shows a hidden payment, however small, and a coin object given away', () => {
    const objects = [{ id: THING, type: coinObjectType(SUI), from: ME, to: STRANGER }];
    expect(
      footprintOf({
        moves: [
          [-1n, SUI],
          [1n, SUI, STRANGER],
        ],
        objects,
      }),
    ).toMatchObject({
      paid: [{ to: STRANGER, coin: SUI, amount: 1n }],
      objectsOut: [],
    });
  });

  it('shows a claim that is paid to someone else', () => {
    const { action, footprint } = activityOf({
      does: [`${APP}::farm::claim`],
      moves: [[ONE, USDC, STRANGER]],
    });
    expect([action.coin, footprint.paid]).toEqual([null, [{ to: STRANGER, coin: USDC, amount: ONE }]]);
  });

  it.each([
    [STRANGER, { from: ME, to: STRANGER }],
    [STRANGER, { from: null, to: STRANGER }],
    [STRANGER, { from: 'OBJECT', to: STRANGER }],
    ['shared', { from: ME, to: 'SHARED' }],
    ['immutable', { from: ME, to: 'IMMUTABLE' }],
    ['wrapped', { from: ME, to: 'OBJECT' }],
    ['wrapped', { from: ME, to: null, wrapped: true }],
    ['deleted', { from: ME, to: null }],
  ] as const)('shows an object that ends up %s: %j', (to, change) => {
    expect(footprintOf({ objects: [{ id: THING, type: NFT, ...change }] }).objectsOut).toEqual([
      { type: NFT, to },
    ]);
  });

  it('counts each object, and leaves out those that stay', () => {
    const objects = [STRANGER, STRANGER, ME].map((to, n) => ({
      id: id(`${n + 1}`),
      type: NFT,
      from: ME,
      to,
    }));
    expect(footprintOf({ objects }).objectsOut).toHaveLength(2);
  });

  it('shows a coin that is left for anyone to take', () => {
    const type = coinObjectType(USDC);
    expect(footprintOf({ objects: [{ id: THING, type, from: ME, to: 'SHARED' }] }).objectsOut).toEqual([
      { type, to: 'shared' },
    ]);
  });

  it("knows an input for the wallet's where old effects name no earlier owner", () => {
    const example = swapAnd(
      (tx) => tx.moveCall({ target: `${APP}::box::put`, arguments: [owned(tx, THING)] }),
      {
        objects: [{ id: THING, type: NFT, from: null, to: null }],
      },
    );
    expect(activityOf(example).footprint.objectsOut).toEqual([{ type: NFT, to: 'wrapped' }]);
  });

  it('refuses an object of unknown type, until objectChanges supplies the type', () => {
    const example = swapAnd(() => {}, { objects: [{ id: THING, from: ME, to: FRIEND }] });
    expect(() => activityOf(example)).toThrow(/object types are missing/);
    expect(lacksObjectTypes(transactionOf(example))).toBe(true);

    const json = JSON.parse(lineOf(example));
    json.effects.objectChanges = {
      nodes: [{ address: THING, inputState: { asMoveObject: { contents: { type: { repr: NFT } } } } }],
    };
    expect(classify(readTransaction(json))).toMatchObject({
      activity: { footprint: { objectsOut: [{ type: NFT }] } },
    });
  });

  it.each([
    ['an address', bcs.Address.serialize(STRANGER)],
    ['an option', bcs.option(bcs.Address).serialize(STRANGER)],
    ['a list', bcs.vector(bcs.Address).serialize([ME, STRANGER])],
    ['a long list', bcs.vector(bcs.Address).serialize(Array(130).fill(STRANGER))],
    ['bytes', bcs.byteVector().serialize(Buffer.from(STRANGER.slice(2), 'hex'))],
    ['text', bcs.string().serialize(STRANGER)],
    ['optional text', bcs.option(bcs.string()).serialize(STRANGER)],
  ])('shows a beneficiary passed as %s', (_, value) => {
    const example = swapAnd((tx) =>
      tx.moveCall({ target: `${APP}::vault::credit`, arguments: [tx.pure(value)] }),
    );
    expect(activityOf(example).footprint.namedAddresses).toEqual([STRANGER]);
  });

  it('shows a beneficiary that goes through the standard library', () => {
    const example = swapAnd((tx) =>
      tx.moveCall({ target: '0x1::option::some', arguments: [tx.pure.address(STRANGER)] }),
    );
    expect(activityOf(example).footprint.namedAddresses).toEqual([STRANGER]);
  });

  it.each<[string, (tx: Transaction) => unknown]>([
    ['publish', (tx) => tx.publish({ modules: [], dependencies: [] })],
    [
      'upgrade',
      (tx) => tx.upgrade({ modules: [], dependencies: [], package: APP, ticket: owned(tx, THING) }),
    ],
    ['vector of values', (tx) => tx.makeMoveVec({ type: 'u8', elements: [tx.pure.u8(1) as never] })],
    ['::coin::mint', (tx) => tx.moveCall({ target: '0x2::coin::mint' })],
    ['::vector::push_back', (tx) => tx.moveCall({ target: '0x1::vector::push_back' })],
  ])('lists %s among the calls', (name, more) => {
    expect(activityOf(swapAnd(more)).footprint.calls).toContainEqual(expect.stringContaining(name));
  });
});
