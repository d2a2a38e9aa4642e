import { InputError, IntegrityError, proseOf, signingKeyFromSeed, writeMemory } from '@shadowright/core';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { signLicence, verifyLicence } from './licence-file.ts';

const key = signingKeyFromSeed(Buffer.alloc(32, 7));
const [stake, swap] = [anAction('stake'), anAction('swap')];
const memories = memoriesOf(addressOf('wallet'), [
  { action: stake },
  { action: stake },
  { action: stake, predicted: swap },
]);
const file = signLicence(key, 'sandbox', memories, 1);

/** The exporter's own forgery: the last memory is changed, and the file is signed again. */
function forged(changes) {
  const { text: _text, hash: _hash, ...record } = memories[2];
  const last = writeMemory(proseOf(memories[2]), { ...record, ...changes });
  return signLicence(key, 'sandbox', memories.with(2, last), 1);
}

describe('a licence file', () => {
  it('gives back its memories under the trusted key, and under no other', async () => {
    expect((await verifyLicence(JSON.parse(JSON.stringify(file)), key.publicKey)).memories).toEqual(memories);
    await expect(verifyLicence(file, 'another')).rejects.toThrow('not by the key that you trust');
  });

  it.each([0, 1, 2])('names the memory at index %i when it is altered or removed', async (index) => {
    const altered = file.memories.with(index, `Indeed. ${file.memories[index]}`);
    await expect(verifyLicence({ ...file, memories: altered })).rejects.toThrow(
      `Memory ${index + 1} was altered`,
    );
    await expect(verifyLicence({ ...file, memories: file.memories.toSpliced(index, 1) })).rejects.toThrow(
      `Memory ${index + 1} is missing`,
    );
  });

  it.each([
    ['a verdict', { hit: true }, 'does not bear out'],
    [
      'a prediction',
      { seal: { ...memories[2].seal, prediction: memories[1].seal.prediction } },
      'does not match its commitment',
    ],
    ['a waiting time', { waitedMs: 1 }, 'misstates the time'],
    ['a repeated transaction', { digest: memories[0].digest }, 'repeats an earlier transaction'],
  ])('is refused with %s that even its signer made up', async (_, changes, message) => {
    await expect(verifyLicence(forged(changes))).rejects.toThrow(message);
  });

  it('is refused with a clear error whatever field is changed', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.keys(file)),
        fc.jsonValue({ maxDepth: 2 }),
        async (field, value) => {
          fc.pre(value !== file[field]);
          const error = await verifyLicence({ ...file, [field]: value }).catch((thrown) => thrown);
          expect(error instanceof InputError || error instanceof IntegrityError).toBe(true);
        },
      ),
    );
    await expect(verifyLicence({ ...file, version: 2 })).rejects.toThrow('version 2');
    await expect(verifyLicence(null)).rejects.toThrow('not a licence');
  });
});
