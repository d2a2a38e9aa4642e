import { type Action, sameAction } from '@shadowright/core';

const CAPACITY = 100;
const WINDOW = 20;
/** Misses that every action starts with, so that it takes nine hits in a row to reach 0.85. */
const DOUBT = 1.5;

/** How the model's own latest calls for one wallet turned out. */
export class TrackRecord {
  /** Newest first. */
  readonly #calls: { action: Action; hit: boolean }[] = [];

  add(action: Action, hit: boolean): void {
    if (this.#calls.unshift({ action, hit }) > CAPACITY) this.#calls.pop();
  }

  of(action: Action): { hits: number; calls: number; confidence: number } {
    const calls = this.#calls.filter((call) => sameAction(call.action, action)).slice(0, WINDOW);
    const hits = calls.filter(({ hit }) => hit).length;
    return { hits, calls: calls.length, confidence: hits / (calls.length + DOUBT) };
  }
}
