import { LAYERS, Network, PAIR_WIDTH, unitsOf, type Weights } from '../routine/network.ts';
import { WAITS } from '../routine/waits.ts';
import { perLayer } from '../routine/weights-file.ts';
import type { Dice } from './dice.ts';
import type { Example } from './examples.ts';
import { addGradient } from './gradient.ts';

const EPOCHS = 12;
const BATCH = 128;
const LEARNING_RATE = 0.006;
const WEIGHT_DECAY = 0.03;
/** Features are scaled by up to this much at random, so that a few hundred wallets are not learned by heart. */
const NOISE = 0.4;
const NOISE_DRAWS = 65_536;

/** Lowers the weighted log loss with AdamW. The learning rate and the noise both fall to nothing. */
export function train(examples: readonly Example[], dice: Dice): Weights {
  const filled = (value: () => number): Weights => shapedFor(examples[0] as Example, value);
  const network = new Network(filled(() => dice.between(-0.2, 0.2)));
  const [gradient, mean, square] = [filled(() => 0), filled(() => 0), filled(() => 0)];
  const noise = Float64Array.from({ length: NOISE_DRAWS }, () => dice.between(-NOISE, NOISE));
  let seen = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const example of dice.shuffled(examples)) {
      const progress = ++seen / (EPOCHS * examples.length);
      const level = Math.min(1, 5 * (1 - progress));
      let draw = dice.whole(0, NOISE_DRAWS - 1);
      addGradient(
        gradient,
        network,
        shaken(example, (value) => value * (1 + level * (noise[draw++ % NOISE_DRAWS] ?? 0))),
      );
      if (seen % BATCH !== 0) continue;
      const rate = LEARNING_RATE * Math.min(1, 50 * progress) * (1 - progress);
      for (const layer of LAYERS)
        step(network.weights[layer], gradient[layer], mean[layer], square[layer], rate);
    }
  }
  return network.weights;
}

function shapedFor({ wallet, cues, candidates, waits }: Example, value: () => number): Weights {
  const rows = {
    wallet: wallet.length,
    cues: cues.length,
    record: candidates[0]?.record.length ?? 0,
    votes: candidates[0]?.votes.length ?? 0,
    other: 1,
    branch: WAITS.length,
    wait: waits[0]?.features.length ?? 0,
    pair: PAIR_WIDTH,
    output: 1,
  };
  return perLayer((layer) => Float64Array.from({ length: rows[layer] * unitsOf(layer) }, value));
}

function shaken(example: Example, shake: (value: number) => number): Example {
  const shakeAll = (values: readonly number[]): number[] => {
    const copy = values.slice();
    for (let index = 0; index < copy.length; index++) copy[index] = shake(copy[index] ?? 0);
    return copy;
  };
  return {
    ...example,
    wallet: shakeAll(example.wallet),
    cues: shakeAll(example.cues),
    candidates: example.candidates.map(({ record, votes }) => ({
      record: shakeAll(record),
      votes: shakeAll(votes),
    })),
  };
}

function step(
  weights: Float64Array,
  gradient: Float64Array,
  mean: Float64Array,
  square: Float64Array,
  rate: number,
): void {
  for (let index = 0; index < weights.length; index++) {
    const slope = gradient[index] ?? 0;
    const first = 0.9 * (mean[index] ?? 0) + 0.1 * slope;
    const second = 0.995 * (square[index] ?? 0) + 0.005 * slope * slope;
    mean[index] = first;
    square[index] = second;
    weights[index] =
      (weights[index] ?? 0) * (1 - rate * WEIGHT_DECAY) - (rate * first) / (Math.sqrt(second) + 1e-6);
  }
  gradient.fill(0);
}
