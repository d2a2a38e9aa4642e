import { project } from './project.ts';

/** Four numbers describe each candidate at each wait. */
export const PAIR_WIDTH = 4;
/** Hidden units, and how many of them see the wait. Both are multiples of eight. */
const UNITS = 24;
const WAIT_UNITS = 16;

export interface Inputs {
  wallet: number[];
  cues: number[];
  candidates: { record: number[]; votes: number[] }[];
  waits: { branch: number; features: number[]; pairs: number[] }[];
}

/** Each is a matrix with a row for each input, and a column for each unit that sees it. */
export const LAYERS = [
  'wallet',
  'cues',
  'record',
  'votes',
  'other',
  'branch',
  'wait',
  'pair',
  'output',
] as const;
export type Weights = Record<(typeof LAYERS)[number], Float64Array>;

export function unitsOf(layer: keyof Weights): number {
  return layer === 'branch' || layer === 'wait' || layer === 'pair' ? WAIT_UNITS : UNITS;
}

const NO_PAIR = Array.from({ length: PAIR_WIDTH }, () => 0.5).fill(0);
const NOTHING = new Float64Array(UNITS);

/**
 * One hidden layer scores each candidate, and "something else", at each wait; a softmax makes chances of the scores.
 * The layer's input is a sum, so the wallet's part is worked out once, and each candidate's once for all waits.
 */
export class Network {
  readonly weights: Weights;
  /** Parts of the hidden layer's input in the latest call, which the fit reads. `ofWait` includes `ofWallet`. */
  readonly ofWallet = new Float64Array(UNITS);
  readonly ofWait = new Float64Array(WAIT_UNITS);
  readonly ofCandidates: Float64Array[] = [];

  constructor(weights: Weights) {
    this.weights = weights;
  }

  /** For each wait, the chance of each candidate. What is left of 1 is the chance of something else. */
  chances({ wallet, cues, candidates, waits }: Inputs): number[][] {
    const { weights, ofWallet, ofWait, ofCandidates } = this;
    project(ofWallet, NOTHING, wallet, weights.wallet);
    project(ofWallet, ofWallet, cues, weights.cues);
    const otherAtAnyWait = this.#scoreAtAnyWait(weights.other);
    const atAnyWait = candidates.map(({ record, votes }, index) => {
      ofCandidates[index] ??= new Float64Array(UNITS);
      project(ofCandidates[index], NOTHING, record, weights.record);
      project(ofCandidates[index], ofCandidates[index], votes, weights.votes);
      return this.#scoreAtAnyWait(ofCandidates[index]) - otherAtAnyWait;
    });
    return waits.map(({ branch, features, pairs }) => {
      project(ofWait, ofWallet, features, weights.wait);
      for (let unit = 0; unit < WAIT_UNITS; unit++) {
        ofWait[unit] = (ofWait[unit] ?? 0) + (weights.branch[branch * WAIT_UNITS + unit] ?? 0);
      }
      const other = this.#scoreAtWait(weights.other, NO_PAIR, 0);
      const odds = atAnyWait.slice();
      let total = 1;
      for (let index = 0; index < odds.length; index++) {
        const atWait = this.#scoreAtWait(ofCandidates[index] as Float64Array, pairs, index * PAIR_WIDTH);
        const own = Math.exp((odds[index] ?? 0) + atWait - other);
        odds[index] = own;
        total += own;
      }
      for (let index = 0; index < odds.length; index++) odds[index] = (odds[index] ?? 0) / total;
      return odds;
    });
  }

  #scoreAtAnyWait(own: Float64Array): number {
    let score = 0;
    for (let unit = WAIT_UNITS; unit < UNITS; unit++) {
      score += activate((this.ofWallet[unit] ?? 0) + (own[unit] ?? 0)) * (this.weights.output[unit] ?? 0);
    }
    return score;
  }

  #scoreAtWait(own: Float64Array, pairs: readonly number[], at: number): number {
    const { ofWait } = this;
    const { pair, output } = this.weights;
    const a = pairs[at] ?? 0;
    const b = pairs[at + 1] ?? 0;
    const c = pairs[at + 2] ?? 0;
    const d = pairs[at + 3] ?? 0;
    let score = 0;
    for (let unit = 0; unit < WAIT_UNITS; unit++) {
      const input =
        (ofWait[unit] ?? 0) +
        (own[unit] ?? 0) +
        (a * (pair[unit] ?? 0) + b * (pair[WAIT_UNITS + unit] ?? 0)) +
        (c * (pair[2 * WAIT_UNITS + unit] ?? 0) + d * (pair[3 * WAIT_UNITS + unit] ?? 0));
      score += activate(input) * (output[unit] ?? 0);
    }
    return score;
  }
}

/** Twice the rectifier, without a branch for the processor to guess wrong. */
function activate(input: number): number {
  return input + Math.abs(input);
}
