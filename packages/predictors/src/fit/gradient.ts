import { type Network, PAIR_WIDTH, unitsOf, type Weights } from '../routine/network.ts';
import type { Example } from './examples.ts';

/** Extra weight on telling the candidates apart. It has the same best answer as the log loss, so chances stay true. */
const RANKING = 2;
/** An error this small is not worth the time that its gradient takes. */
const NEGLIGIBLE = 0.001;

const UNITS = unitsOf('output');
const WAIT_UNITS = unitsOf('wait');
const ownSlopes = new Float64Array(UNITS);
const sharedSlopes = new Float64Array(UNITS);

/** Adds the slope of one example's loss to `gradient`, for every weight. */
export function addGradient(gradient: Weights, network: Network, example: Example): void {
  const { weights, ofWallet, ofWait, ofCandidates } = network;
  const { branch, features, pairs } = example.waits[0] as Example['waits'][number];
  sharedSlopes.fill(0);
  errorsOf(network.chances(example)[0] ?? [], example).forEach((error, index) => {
    if (Math.abs(error) < NEGLIGIBLE) return;
    const candidate = example.candidates[index];
    const own = (candidate && ofCandidates[index]) ?? weights.other;
    const pair = pairs.slice(index * PAIR_WIDTH, (index + 1) * PAIR_WIDTH);
    for (let unit = 0; unit < UNITS; unit++) {
      const seesWait = unit < WAIT_UNITS;
      let input = ((seesWait ? ofWait : ofWallet)[unit] ?? 0) + (own[unit] ?? 0);
      for (let row = 0; seesWait && row < pair.length; row++) {
        input += (pair[row] ?? 0) * (weights.pair[row * WAIT_UNITS + unit] ?? 0);
      }
      const slope = input > 0 ? 2 * error : 0;
      gradient.output[unit] = (gradient.output[unit] ?? 0) + slope * input;
      ownSlopes[unit] = slope * (weights.output[unit] ?? 0);
      sharedSlopes[unit] = (sharedSlopes[unit] ?? 0) + (ownSlopes[unit] ?? 0);
    }
    addOuter(candidate ? gradient.record : gradient.other, UNITS, candidate?.record ?? [1], ownSlopes);
    addOuter(gradient.votes, UNITS, candidate?.votes ?? [], ownSlopes);
    addOuter(gradient.pair, WAIT_UNITS, pair, ownSlopes);
  });
  addOuter(gradient.wallet, UNITS, example.wallet, sharedSlopes);
  addOuter(gradient.cues, UNITS, example.cues, sharedSlopes);
  addOuter(gradient.wait, WAIT_UNITS, features, sharedSlopes);
  addOuter(gradient.branch.subarray(branch * WAIT_UNITS), WAIT_UNITS, [1], sharedSlopes);
}

/** The slope of the loss for each candidate's score and, last, for that of something else. */
function errorsOf(chances: readonly number[], { answer, weight }: Example): number[] {
  const listed = chances.reduce((sum, chance) => sum + chance, 0);
  const wasListed = answer < chances.length;
  const errors = chances.map((chance, index) => {
    const truth = Number(index === answer);
    return weight * (chance - truth + (wasListed ? RANKING * (chance / listed - truth) : 0));
  });
  errors.push(weight * (Number(wasListed) - listed));
  return errors;
}

function addOuter(
  matrix: Float64Array,
  units: number,
  inputs: readonly number[],
  slopes: Float64Array,
): void {
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index] ?? 0;
    if (input === 0) continue;
    const row = index * units;
    for (let unit = 0; unit < units; unit++) {
      matrix[row + unit] = (matrix[row + unit] ?? 0) + input * (slopes[unit] ?? 0);
    }
  }
}
