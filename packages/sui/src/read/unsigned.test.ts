import { bcs } from '@mysten/sui/bcs';
import { TransactionDataBuilder } from '@mysten/sui/transactions';
import { InputError } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bytesOf, FRIEND, ME, ONE, payment } from '../testing/example.ts';
import { noRealData, realRows } from '../testing/real-data.ts';
import { readTransaction } from './transaction.ts';
import { readUnsigned } from './unsigned.ts';

const base64 = bytesOf({ ...payment(ONE), gasOwner: FRIEND });
const bytes = Buffer.from(base64, 'base64');

describe('reading unsigned bytes', () => {
  it('gives the digest that Sui would, and who pays how much gas', () => {
    const digest = TransactionDataBuilder.getDigestFromBytes(bytes);
    expect(readUnsigned(base64)).toMatchObject({
      digest,
      sender: ME,
      gasOwner: FRIEND,
      gasBudget: 50_000_000n,
      chain: null,
    });
  });

  it('gives the chain that the bytes are bound to', () => {
    const chain = '4btiuiMPvEENsttpZC7CZ53DruC3MAgfznDbASZ7DR6S';
    const { V1 } = bcs.TransactionData.fromBase64(base64);
    const ValidDuring = { minEpoch: 1, maxEpoch: 2, minTimestamp: null, maxTimestamp: null, chain, nonce: 0 };
    const bound = bcs.TransactionData.serialize({ V1: { ...V1, expiration: { ValidDuring } } }).toBase64();
    expect(readUnsigned(bound).chain).toBe(chain);
  });

  it.each([
    ['not base64', 'hello, world'],
    ['do not decode', ''],
    ['do not decode', bytes.subarray(0, 60).toString('base64')],
    ['stray bytes', Buffer.concat([bytes, Buffer.of(0)]).toString('base64')],
    ['128 KiB', Buffer.alloc(200_000).toString('base64')],
  ])('says why it refuses: %s', (cause, text) => {
    expect(() => readUnsigned(text)).toThrow(cause);
  });

  it('never takes changed bytes for the same transaction', async () => {
    const { digest } = readUnsigned(base64);
    await fc.assert(
      fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (place, flip) => {
        const changed = Buffer.from(bytes.map((byte, index) => (index === place ? byte ^ flip : byte)));
        let outcome: unknown;
        try {
          outcome = readUnsigned(changed.toString('base64')).digest;
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
        expect(outcome).not.toBe(digest);
      }),
      { numRuns: 300 },
    );
  });
});

describe.skipIf(noRealData)('real bytes', () => {
  it('hash to their digests', () => {
    for (const row of realRows<{ digest: string; transactionBcs: string }>('unsigned')) {
      expect(readUnsigned(row.transactionBcs).digest).toBe(row.digest);
    }
  });

  it('read the same as their JSON', () => {
    for (const row of realRows<{ transactionBcs: string }>('transactions')) {
      const { chain, landing, ...unsigned } = readUnsigned(row.transactionBcs);
      expect(readTransaction(row)).toEqual(expect.objectContaining(unsigned));
    }
  }, 30_000);
});
