import { LAYERS, Network, PAIR_WIDTH, type Weights, WIDTH } from '../routine/network.ts';
import { WAITS } from '../routine/waits.ts';
import type { Dice } from './dice.ts';
import type { Example } from './examples.ts';

const EPOCHS = 8;
const BATCH = 128;
/** An error this small is not worth the time that its gradient takes. */
const NEGLIGIBLE = 0.001;
const LEARNING_RATE = 0.006;
const WEIGHT_DECAY = 0.05;

/** Lowers the weighted log loss with AdamW, at a learning rate that falls to nothing. */
export function train(examples: readonly Example[], dice: Dice): Weights {
  const filled = (value: () => number): Weights => shapedFor(examples[0] as Example, value);
  const network = new Network(filled(() => dice.between(-0.2, 0.2)));
  const [gradient, mean, square] = [filled(() => 0), filled(() => 0), filled(() => 0)];
  const total = EPOCHS * examples.length;
  let seen = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const example of dice.shuffled(examples)) {
      addGradient(gradient, network, example);
      if (++seen % BATCH !== 0) continue;
      const rate = LEARNING_RATE * Math.min(1, (50 * seen) / total) * (1 - seen / total);
      for (const layer of LAYERS)
        step(network.weights[layer], gradient[layer], mean[layer], square[layer], rate);
    }
  }
  return network.weights;
}

function shapedFor({ wallet, cues, candidates, waits }: Example, value: () => number): Weights {
  const rows = (count = 0): Float64Array => Float64Array.from({ length: count * WIDTH }, value);
  return {
    wallet: rows(wallet.length),
    cues: rows(cues.length),
    record: rows(candidates[0]?.record.length),
    votes: rows(candidates[0]?.votes.length),
    other: rows(1),
    branch: rows(WAITS.length),
    wait: rows(waits[0]?.features.length),
    pair: rows(PAIR_WIDTH),
    output: rows(1),
  };
}

const ofCandidate = new Float64Array(WIDTH);
const ofAll = new Float64Array(WIDTH);

function addGradient(gradient: Weights, network: Network, example: Example): void {
  const { weights, ofWait, ofCandidates } = network;
  const { branch, features, pairs } = example.waits[0] as Example['waits'][number];
  ofAll.fill(0);
  const [chances = []] = network.chances(example);
  chances.push(chances.reduce((rest, chance) => rest - chance, 1));
  chances.forEach((chance, index) => {
    const error = example.weight * (chance - Number(index === example.answer));
    if (Math.abs(error) < NEGLIGIBLE) return;
    const candidate = example.candidates[index];
    const own = (candidate && ofCandidates[index]) ?? weights.other;
    const pair = candidate ? pairs.slice(index * PAIR_WIDTH, (index + 1) * PAIR_WIDTH) : [];
    for (let unit = 0; unit < WIDTH; unit++) {
      let input = (ofWait[unit] ?? 0) + (own[unit] ?? 0);
      for (let row = 0; row < pair.length; row++)
        input += (pair[row] ?? 0) * (weights.pair[row * WIDTH + unit] ?? 0);
      const slope = input > 0 ? 2 * error : 0;
      gradient.output[unit] = (gradient.output[unit] ?? 0) + slope * input;
      ofCandidate[unit] = slope * (weights.output[unit] ?? 0);
      ofAll[unit] = (ofAll[unit] ?? 0) + (ofCandidate[unit] ?? 0);
    }
    addOuter(candidate ? gradient.record : gradient.other, candidate?.record ?? [1], ofCandidate);
    addOuter(gradient.votes, candidate?.votes ?? [], ofCandidate);
    addOuter(gradient.pair, pair, ofCandidate);
  });
  addOuter(gradient.wallet, example.wallet, ofAll);
  addOuter(gradient.cues, example.cues, ofAll);
  addOuter(gradient.wait, features, ofAll);
  addOuter(gradient.branch, [1], ofAll, branch);
}

function addOuter(matrix: Float64Array, inputs: ArrayLike<number>, slopes: Float64Array, firstRow = 0): void {
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index] ?? 0;
    if (input === 0) continue;
    const row = (firstRow + index) * WIDTH;
    for (let unit = 0; unit < WIDTH; unit++)
      matrix[row + unit] = (matrix[row + unit] ?? 0) + input * (slopes[unit] ?? 0);
  }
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
