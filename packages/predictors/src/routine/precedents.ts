import type { Choice } from './choice.ts';
import { CUE, CUE_COUNT, keysOf, type Situation, type Turn } from './situation.ts';

const CAPACITY = 200;
/** Most wallets that are watched have few decisions, and need no more room than this. */
const FIRST_CAPACITY = 12;
const RECALLED = 10;
const RELIABILITY_PACE = 0.12;

/** One list for each cue, and one for an interrupted routine. */
export const RECALLS = CUE_COUNT + 1;
/** A recalled precedent counts this much of the next newer one. */
export const FADE = 0.78;

/** One decision of the owner's. */
export interface Precedent {
  seq: number;
  /** Undefined once the choiceList has forgotten it. */
  choice: Choice | undefined;
  turn: Turn;
  /** The branch that its wait fell in. */
  branch: number;
}

/** The owner's latest decisions, filed under every cue of the situation that each was made in. */
export class Precedents {
  /** For each cue, the latest decisions made in a situation like the present one, newest first. */
  recalled: Precedent[][] = [];
  /** For each cue, how often its newest precedent has lately been what the owner then did. */
  readonly reliability = Array.from({ length: RECALLS }, () => 0.25);

  /** Newest first. */
  readonly filed: Precedent[] = [];
  /** One row for each cue, in the order of `filed`. */
  #keys = new Int32Array(CUE_COUNT * FIRST_CAPACITY);
  #capacity = FIRST_CAPACITY;
  #present: readonly number[] = [];

  /** Files what the owner did in the present situation. */
  file(precedent: Precedent): void {
    const { recalled, reliability } = this;
    for (let cue = 0; cue < recalled.length; cue++) {
      const newest = recalled[cue]?.at(0);
      const before = reliability[cue] ?? 0;
      if (newest)
        reliability[cue] = before + RELIABILITY_PACE * (Number(newest.choice === precedent.choice) - before);
    }
    if (this.filed.length === FIRST_CAPACITY) this.#grow();
    this.#keys.copyWithin(1, 0);
    for (let cue = 0; cue < CUE_COUNT; cue++) this.#keys[cue * this.#capacity] = this.#present[cue] ?? 0;
    if (this.filed.unshift(precedent) > CAPACITY) this.filed.pop();
  }

  forget(choice: Choice): void {
    for (const precedent of this.filed) if (precedent.choice === choice) precedent.choice = undefined;
  }

  moveTo(situation: Situation): void {
    this.#present = keysOf(situation);
    this.recalled = this.#present.map((key, cue) => this.#find(cue, key));
    // If the last action only interrupted a routine, what follows the one before it comes next.
    const resumed = this.#find(CUE.lastAction, situation.latestIds[1] ?? 0);
    if (resumed[0]?.choice === situation.last) resumed.shift();
    this.recalled.push(resumed);
  }

  #grow(): void {
    const keys = new Int32Array(CUE_COUNT * CAPACITY);
    for (let cue = 0; cue < CUE_COUNT; cue++)
      keys.set(this.#keys.subarray(cue * FIRST_CAPACITY, (cue + 1) * FIRST_CAPACITY), cue * CAPACITY);
    [this.#keys, this.#capacity] = [keys, CAPACITY];
  }

  #find(cue: number, key: number): Precedent[] {
    const filed = this.filed;
    const keys = this.#keys;
    const found: Precedent[] = [];
    const row = cue * this.#capacity;
    for (let index = row, end = row + filed.length; index < end; index++) {
      if (keys[index] === key && found.push(filed[index - row] as Precedent) === RECALLED) break;
    }
    return found;
  }
}
