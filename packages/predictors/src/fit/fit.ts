import type { History } from '../history.ts';
import { packWeights, type WeightsFile } from '../routine/weights-file.ts';
import { Dice } from './dice.ts';
import { examplesOf } from './examples.ts';
import { madeUpWallet } from './made-up-wallet.ts';
import { train } from './train.ts';

const SEED = 1;
const MADE_UP_WALLETS = 300;
const MADE_UP_WEIGHT = 0.5;

/** Fits the network to real histories and made-up routines. The same histories give the same weights. */
export function fit(histories: readonly History[], madeUpWallets = MADE_UP_WALLETS): WeightsFile {
  const dice = new Dice(SEED);
  const madeUp = Array.from({ length: madeUpWallets }, () => examplesOf(madeUpWallet(dice), MADE_UP_WEIGHT));
  const real = histories.map((history) => examplesOf(history.steps, weightOf(history)));
  return packWeights(train([...real, ...madeUp].flat(), dice));
}

/** A few very long histories must not drown the rest, and varied wallets are the most like ordinary people's. */
function weightOf({ group, steps }: History): number {
  return (group === 'varied' ? 1.5 : 1) * (200 / steps.length) ** 0.3;
}
