import { readMemory } from '@shadowright/core';
import { addressOf, anAction, memoriesOf, TEST_KEYS } from '@shadowright/core/testing';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { aliasKeyOf, aliasOf, walletBehind } from './alias.ts';
import { lastMemoryByEra } from './era.ts';
import { pack, unpack } from './pack.ts';
import { namespaceOf, placeOf, shardOf } from './place.ts';
import { readStamped, stamp } from './stamp.ts';

const wallet = addressOf('wallet');
const time = fc.integer({ min: 1, max: 2 ** 45 });
const seq = fc.integer({ min: 1, max: 10 ** 8 });
const claims = { from: 3, to: 3, through: 20, confirmed: 2, controlsAt: 7, wallet };
const aliasKey = aliasKeyOf(Buffer.alloc(32, 1), 'mainnet');
const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom('\n', '\r', '\u2028', '"', '\n#shadowright/1 {}', '\n#shadowright-stamp/1 '),
  ),
});

describe('namespaces', () => {
  it('say what they hold, within 255 bytes, to their own network only', async () => {
    const era = fc.record({ at: time, start: seq, follows: time }, { noNullPrototype: true });
    await fc.assert(
      fc.property(
        era,
        fc.constantFrom('lesson', 'pack', 'mark'),
        seq,
        fc.option(time, { nil: undefined }),
        (era, kind, seq, writtenAt) => {
          const place = { alias: aliasOf(aliasKey, wallet), era, kind, ...shardOf(seq), writtenAt };
          const namespace = namespaceOf('mainnet', place);
          expect(namespace.length).toBeLessThanOrEqual(255);
          expect(placeOf('mainnet', namespace)).toEqual(place);
          expect(placeOf('testnet', namespace)).toBeUndefined();
        },
      ),
    );
  });

  it("pass over another program's", async () => {
    await fc.assert(
      fc.property(fc.string(), (name) => placeOf('mainnet', `shadowright/mainnet/${name}`) === undefined),
    );
    expect(placeOf('mainnet', `shadowright/mainnet/${wallet}/1:1:0/packs/1-999999999`)).toBeUndefined();
  });
});

describe('an alias', () => {
  it('gives its wallet to the delegate key that made it, on the same network, and to no other', async () => {
    const others = [aliasKeyOf(Buffer.alloc(32, 2), 'mainnet'), aliasKeyOf(Buffer.alloc(32, 1), 'testnet')];
    await fc.assert(
      fc.property(fc.string().map(addressOf), (address) => {
        const alias = aliasOf(aliasKey, address);
        expect(walletBehind(aliasKey, alias)).toBe(address);
        expect(Buffer.from(alias, 'base64url').toString('hex')).not.toContain(address.slice(2, 14));
        for (const key of others) expect(walletBehind(key, alias)).toBeUndefined();
      }),
    );
  });
});

describe('a stamp', () => {
  it('holds for its text and its namespace, and for no other', async () => {
    await fc.assert(
      fc.property(anyText, fc.nat(), (body, place) => {
        const text = stamp(TEST_KEYS.signing, 'here', body, claims);
        expect(readStamped('here', text)).toEqual({
          ...claims,
          body,
          publicKey: TEST_KEYS.signing.publicKey,
        });
        expect(readStamped('there', text)).toBeUndefined();
        const cut = place % text.length;
        expect(readStamped('here', `${text.slice(0, cut)}7${text.slice(cut)}`)).toBeUndefined();
      }),
    );
  });

  it('cannot be forged or broken by text from the chain, singly or in a pack', async () => {
    await fc.assert(
      fc.asyncProperty(anyText, async (symbol) => {
        const action = { ...anAction('swap'), verb: symbol, coin: `0x1::${symbol}::${symbol}` };
        const [memory] = memoriesOf(wallet, [{ action }]);
        const overTheWire = Buffer.from(stamp(TEST_KEYS.signing, 'here', memory.text, claims)).toString();
        expect(overTheWire.match(/^#shadowright/gm)).toHaveLength(2);
        expect(readMemory(readStamped('here', overTheWire).body)).toEqual(memory);
        expect(unpack(pack([memory.text]))).toEqual([memory.text]);
      }),
      { numRuns: 50 },
    );
  });
});

describe('eras', () => {
  it('count up to where the next began, and not at all if no later one followed them', () => {
    const eras = [
      { at: 1, start: 1, follows: 0 },
      { at: 2, start: 41, follows: 1 },
      { at: 3, start: 51, follows: 1 },
    ];
    expect([...lastMemoryByEra(eras.map((era) => ({ era })))]).toEqual([
      [3, Number.POSITIVE_INFINITY],
      [1, 50],
    ]);
  });
});
