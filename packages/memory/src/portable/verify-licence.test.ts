import { InputError, IntegrityError, proseOf, writeMemory } from '@shadowright/core';
import { addressOf, anAction, memoriesOf, TEST_KEYS } from '@shadowright/core/testing';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { licenceOf, verified } from '../../../../tests/support/licence.ts';

const [stake, swap] = [anAction('stake'), anAction('swap')];
const memories = memoriesOf(addressOf('wallet'), [
  { action: stake },
  { action: stake },
  { action: stake, predicted: swap },
]);
const controls = { paused: true, policy: { file: [], own: { categories: { transfer: { never: true } } } } };
const file = licenceOf(memories, controls);

/** The exporter's own forgery: the last memory is changed, and the file is signed again. */
function forged(changes) {
  const { text: _text, hash: _hash, ...record } = memories[2];
  const last = writeMemory(proseOf(memories[2]), { ...record, ...changes });
  return licenceOf(memories.with(2, last));
}

describe('a licence file', () => {
  it('gives back its memories under the trusted key, and under no other', async () => {
    const licence = await verified(file, TEST_KEYS.signing.publicKey);
    expect([[...licence.memories], licence.saved]).toEqual([memories, { at: 1, controls }]);
    await expect(verified(file, 'another')).rejects.toThrow('not by the key that you trust');
  });

  it.each([0, 1, 2])('names the memory at index %i when it is altered or removed', async (index) => {
    const altered = file.memories.with(index, `Indeed. ${file.memories[index]}`);
    await expect(verified({ ...file, memories: altered })).rejects.toThrow(`Memory ${index + 1} was altered`);
    await expect(verified({ ...file, memories: file.memories.toSpliced(index, 1) })).rejects.toThrow(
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
    await expect(verified(forged(changes))).rejects.toThrow(message);
  });

  it.each([
    ['are loosened', { ...file, controls: { paused: true } }, 'signature is not valid'],
    ['are shed', { ...file, version: 1, controls: undefined }, 'signature is not valid'],
    ['are of a later release', licenceOf(memories, { curfew: {} }), 'controls cannot be read'],
    [
      'cannot hold',
      licenceOf(memories, { policy: { file: [], own: { defaults: { window: 2 } } } }),
      'cannot fit',
    ],
  ])('is refused if its controls %s', async (_, licence, message) => {
    await expect(verified(licence)).rejects.toThrow(message);
  });

  it('is refused, without a list of every fault, if a long memory is malformed', async () => {
    const text = memories[0].text.replace('"received":[', `"received":[${'{},'.repeat(300_000)}{}`);
    await expect(verified({ ...file, memories: [text] })).rejects.toThrow(/A memory is malformed\.$/);
  });

  it('is refused with a clear error whatever field is changed', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.keys(file)),
        fc.jsonValue({ maxDepth: 2 }),
        async (field, value) => {
          fc.pre(value !== file[field]);
          const error = await verified({ ...file, [field]: value }).catch((thrown) => thrown);
          expect(error instanceof InputError || error instanceof IntegrityError).toBe(true);
        },
      ),
    );
    await expect(verified({ ...file, version: 3 })).rejects.toThrow('version 3');
    await expect(verified(null)).rejects.toThrow('not a licence');
  });
});
