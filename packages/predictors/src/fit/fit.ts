import { packWeights, type WeightsFile } from '../routine/weights-file.ts';
import type { Sequence } from '../sequence.ts';
import { Dice } from './dice.ts';
import { type Example, examplesOf } from './examples.ts';
import { madeUpWallet } from './made-up-wallet.ts';
import { train } from './train.ts';

const SEED = 1;
const MADE_UP_WALLETS = 320;
const MADE_UP_WEIGHT = 0.35;

/** Fits the network to real histories and made-up routines. The same histories give the same weights. */
export function fit(histories: readonly Sequence[], madeUpWallets = MADE_UP_WALLETS): WeightsFile {
  const dice = new Dice(SEED);
  const madeUp = Array.from({ length: madeUpWallets }, () => examplesOf(madeUpWallet(dice), MADE_UP_WEIGHT));
  const real = histories.map(realExamples);
  return packWeights(train([...real, ...madeUp].flat(), dice));
}

/** Varied wallets are the most like ordinary people's, and a few very long histories must not drown them. */
function realExamples({ group, steps }: Sequence): Example[] {
  const weight = (200 / steps.length) ** 0.3;
  return group === 'varied' ? examplesOf(steps, 1.5 * weight) : examplesOf(steps.slice(0, 300), weight);
}
