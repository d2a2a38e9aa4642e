import { expect, test } from 'vitest';
import { replay } from '../replay.ts';
import { routinePredictor } from '../routine/routine.ts';
import fitted from '../routine/weights.json' with { type: 'json' };
import { perLayer } from '../routine/weights-file.ts';
import { Dice } from './dice.ts';
import { fit } from './fit.ts';
import { madeUpWallet } from './made-up-wallet.ts';

const small = fit([], 25);

test('a fit learns routines that it did not see', async () => {
  const dice = new Dice(99);
  const verdicts = [];
  for (let wallet = 0; wallet < 10; wallet++)
    verdicts.push(...(await replay(routinePredictor(small), madeUpWallet(dice))));
  expect(verdicts.filter(({ hit }) => hit).length / verdicts.length).toBeGreaterThan(0.6);
});

test('the same histories give the same weights', () => {
  expect(fit([], 2)).toEqual(fit([], 2));
});

test('the shipped weights have a row for every feature', () => {
  const shapeOf = ({ layers }) => perLayer((layer) => layers[layer].map((row) => row.split(' ').length));
  expect(shapeOf(fitted)).toEqual(shapeOf(small));
});
