import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { IntegrityError } from './errors.ts';
import { proseOf, readMemory } from './memory.ts';
import { verifySeal } from './seal.ts';
import { addressOf, anAction, anActivity, memoriesOf } from './testing.ts';

const wallet = addressOf('wallet');

it('tells the context, the prediction, the truth, the verdict and the lesson', () => {
  const [, memory] = memoriesOf(wallet, [
    { action: anAction('claim') },
    { action: anAction('stake'), predicted: anAction('swap') },
  ]);
  expect(proseOf(memory)).toEqual([
    expect.stringMatching(/^Context: After a claim decision .* 60 minutes passed\.$/),
    expect.stringMatching(/^Prediction: I predicted swap SUI at .*, 90% sure\.$/),
    expect.stringMatching(/^Truth: The owner chose to stake SUI/),
    'Verdict: Miss.',
    expect.stringMatching(/^Lesson: Here the owner turned to stake, not swap/),
  ]);
});

it('reads back what was written, whatever text the chain supplies', async () => {
  const [other] = memoriesOf(addressOf('other'), [{ action: anAction('nft') }]);
  const hostile = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(`\n${other.text}`, '\u2028', '\ud800', '"}\r\n'),
  );
  await fc.assert(
    fc.property(hostile, hostile, fc.bigInt(0n, 2n ** 128n), (verb, coin, amount) => {
      const action = { ...anAction('defi'), verb, coin };
      const [memory] = memoriesOf(wallet, [
        { action, activity: { ...anActivity(action, amount), reason: verb } },
      ]);
      const read = readMemory(Buffer.from(memory.text).toString());
      expect(read).toEqual(memory);
      expect(memory.text.split('\n')).toHaveLength(6);
      verifySeal(read, read.seal);
    }),
  );
});

it('refuses a memory that is cut short', async () => {
  const [{ text }] = memoriesOf(wallet, [{ action: anAction('stake') }]);
  await fc.assert(
    fc.property(fc.nat(text.length - 1), (length) => {
      expect(() => readMemory(text.slice(0, length))).toThrow(IntegrityError);
    }),
  );
});
