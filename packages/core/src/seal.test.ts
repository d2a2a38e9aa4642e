import { createSecretKey } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { IntegrityError } from './errors.ts';
import { callAt } from './prediction.ts';
import { HOUR } from './primitives.ts';
import { openSeal, sealPrediction, verifySeal } from './seal.ts';
import { signingKeyFromSeed } from './signing-key.ts';
import { addressOf, anAction, predicting, TEST_KEYS } from './testing.ts';

const binding = {
  network: 'sandbox',
  wallet: addressOf('wallet'),
  seq: 2,
  previous: 'a'.repeat(64),
  predictor: { name: 'test', version: '1' },
};
const content = { prediction: predicting(anAction('stake')), salt: 'salt', sealedAt: 1000 };
const seal = sealPrediction(binding, content, TEST_KEYS);

describe('a seal', () => {
  it('hides its prediction until it is opened', () => {
    expect(JSON.stringify(seal)).not.toContain('stake');
    expect(openSeal(seal, TEST_KEYS).prediction).toEqual(content.prediction);
  });

  it.each([
    { network: 'mainnet' },
    { wallet: addressOf('another') },
    { seq: 3 },
    { previous: 'b'.repeat(64) },
    { predictor: { name: 'test', version: '2' } },
    { sealedAt: 999 },
    { signature: 'forged' },
  ])('cannot be moved to %o', (change) => {
    expect(() => openSeal({ ...seal, ...change }, TEST_KEYS)).toThrow(IntegrityError);
  });

  it('cannot be opened as another prediction', () => {
    const opened = { ...openSeal(seal, TEST_KEYS), prediction: predicting(anAction('swap')) };
    expect(() => verifySeal(binding, opened)).toThrow(/does not match its commitment/);
  });

  it('shows an outsider that its time was changed', () => {
    const opened = openSeal(seal, TEST_KEYS);
    verifySeal(binding, opened);
    expect(() => verifySeal(binding, { ...opened, sealedAt: 999 })).toThrow(/bad signature/);
  });

  it("is refused when made with someone else's key", () => {
    const forged = sealPrediction(binding, content, {
      ...TEST_KEYS,
      signing: signingKeyFromSeed(Buffer.alloc(32, 9)),
    });
    expect(() => openSeal(forged, TEST_KEYS)).toThrow(/another key/);
    expect(() => openSeal(seal, { ...TEST_KEYS, secret: createSecretKey(Buffer.alloc(32, 9)) })).toThrow(
      /another key/,
    );
  });
});

it("lets the decision's time pick the branch", () => {
  const prediction = {
    candidates: ['swap', 'claim'].map((category) => ({ action: anAction(category), reasons: [] })),
    branches: [
      { withinMs: HOUR, pick: 0, confidences: [0.9, 0.1] },
      { withinMs: null, pick: 1, confidences: [0.2, 0.7] },
    ],
  };
  expect(callAt(prediction, HOUR)).toMatchObject({ action: { category: 'swap' }, confidence: 0.9 });
  expect(callAt(prediction, HOUR + 1)).toMatchObject({ action: { category: 'claim' }, confidence: 0.7 });
});
