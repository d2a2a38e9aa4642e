/** Four numbers describe each candidate at each wait. */
export const PAIR_WIDTH = 4;
/** Hidden units. A multiple of eight. */
export const WIDTH = 24;

export interface Inputs {
  wallet: number[];
  cues: number[];
  candidates: { record: number[]; votes: number[] }[];
  waits: { branch: number; features: number[]; pairs: number[] }[];
}

/** Each is a matrix with a row of `WIDTH` numbers for each input. */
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

const NO_PAIR = Array.from({ length: PAIR_WIDTH }, () => 0);
const NOTHING = new Float64Array(WIDTH);

/**
 * One hidden layer scores each candidate, and "something else", at each wait; a softmax makes chances of the scores.
 * The layer's input is a sum, so the wallet's part is worked out once, and each candidate's once for all waits.
 */
export class Network {
  readonly weights: Weights;
  /** Parts of the hidden layer's input in the latest call, which the fit reads. `ofWait` includes the wallet's. */
  readonly ofWait = new Float64Array(WIDTH);
  readonly ofCandidates: Float64Array[] = [];
  readonly #ofWallet = new Float64Array(WIDTH);

  constructor(weights: Weights) {
    this.weights = weights;
  }

  /** For each wait, the chance of each candidate. What is left of 1 is the chance of something else. */
  chances({ wallet, cues, candidates, waits }: Inputs): number[][] {
    const { weights, ofWait, ofCandidates } = this;
    const ofWallet = this.#ofWallet;
    project(ofWallet, NOTHING, wallet, weights.wallet);
    project(ofWallet, ofWallet, cues, weights.cues);
    candidates.forEach(({ record, votes }, index) => {
      ofCandidates[index] ??= new Float64Array(WIDTH);
      project(ofCandidates[index], NOTHING, record, weights.record);
      project(ofCandidates[index], ofCandidates[index], votes, weights.votes);
    });
    return waits.map(({ branch, features, pairs }) => {
      project(ofWait, ofWallet, features, weights.wait);
      for (let unit = 0; unit < WIDTH; unit++) {
        ofWait[unit] = (ofWait[unit] ?? 0) + (weights.branch[branch * WIDTH + unit] ?? 0);
      }
      const odds: number[] = [];
      const other = this.#score(weights.other, NO_PAIR, 0);
      let total = 1;
      for (let index = 0; index < candidates.length; index++) {
        const own = Math.exp(
          this.#score(ofCandidates[index] as Float64Array, pairs, index * PAIR_WIDTH) - other,
        );
        odds.push(own);
        total += own;
      }
      for (let index = 0; index < odds.length; index++) odds[index] = (odds[index] ?? 0) / total;
      return odds;
    });
  }

  #score(own: Float64Array, pairs: readonly number[], at: number): number {
    const { ofWait } = this;
    const { pair, output } = this.weights;
    const a = pairs[at] ?? 0;
    const b = pairs[at + 1] ?? 0;
    const c = pairs[at + 2] ?? 0;
    const d = pairs[at + 3] ?? 0;
    let score = 0;
    for (let unit = 0; unit < WIDTH; unit++) {
      const input =
        (ofWait[unit] ?? 0) +
        (own[unit] ?? 0) +
        (a * (pair[unit] ?? 0) + b * (pair[WIDTH + unit] ?? 0)) +
        (c * (pair[2 * WIDTH + unit] ?? 0) + d * (pair[3 * WIDTH + unit] ?? 0));
      // Twice the rectifier, without a branch for the processor to guess wrong.
      score += (input + Math.abs(input)) * (output[unit] ?? 0);
    }
    return score;
  }
}

/** `sum = base + inputs × matrix`. Eight units at a time stay in registers. */
function project(
  sum: Float64Array,
  base: Float64Array,
  inputs: readonly number[],
  matrix: Float64Array,
): void {
  for (let unit = 0; unit < WIDTH; unit += 8) {
    let a = 0,
      b = 0,
      c = 0,
      d = 0,
      e = 0,
      f = 0,
      g = 0,
      h = 0;
    for (let index = 0, at = unit; index < inputs.length; index++, at += WIDTH) {
      const input = inputs[index] ?? 0;
      if (input === 0) continue;
      a += input * (matrix[at] ?? 0);
      b += input * (matrix[at + 1] ?? 0);
      c += input * (matrix[at + 2] ?? 0);
      d += input * (matrix[at + 3] ?? 0);
      e += input * (matrix[at + 4] ?? 0);
      f += input * (matrix[at + 5] ?? 0);
      g += input * (matrix[at + 6] ?? 0);
      h += input * (matrix[at + 7] ?? 0);
    }
    sum[unit] = (base[unit] ?? 0) + a;
    sum[unit + 1] = (base[unit + 1] ?? 0) + b;
    sum[unit + 2] = (base[unit + 2] ?? 0) + c;
    sum[unit + 3] = (base[unit + 3] ?? 0) + d;
    sum[unit + 4] = (base[unit + 4] ?? 0) + e;
    sum[unit + 5] = (base[unit + 5] ?? 0) + f;
    sum[unit + 6] = (base[unit + 6] ?? 0) + g;
    sum[unit + 7] = (base[unit + 7] ?? 0) + h;
  }
}
