import { chance } from '../random.ts';

/** Faults that pass by themselves: a client that retries loses nothing. */
export const PASSING_FAULTS = [
  'tooFast',
  'serverError',
  'droppedConnection',
  'timeout',
  'shortPage',
  'emptyPage',
  'partialError',
  'laggingLookup',
  'unindexedBalances',
] as const;

/** The stream ends, falls silent, skips a checkpoint, or leaves out a transaction. */
export const STREAM_FAULTS = ['streamDrop', 'streamStall', 'streamGap', 'streamOmission'] as const;

export type Fault =
  | (typeof PASSING_FAULTS)[number]
  | (typeof STREAM_FAULTS)[number]
  | 'movingFloor'
  | 'badKey'
  | 'outOfCredits'
  | 'forbidden'
  | 'firewall';

/** How often each fault strikes where it could, from 0 to 1. */
export type FaultRates = Partial<Record<Fault, number>>;

/** Decides when to misbehave. The same seed and the same requests give the same faults. */
export class Faults {
  rates: FaultRates;
  /** How often each has struck. */
  readonly struck: Partial<Record<Fault, number>> = {};
  readonly #ordered = new Map<Fault, number>();
  readonly #seed: number;
  #draws = 0;

  constructor(seed: number, rates: FaultRates = {}) {
    this.#seed = seed;
    this.rates = { ...rates };
  }

  /** Makes a fault strike at its next few chances, whatever its rate. */
  next(fault: Fault, times = 1): void {
    this.#ordered.set(fault, times);
  }

  strikes(fault: Fault): boolean {
    const ordered = this.#ordered.get(fault) ?? 0;
    const rate = this.rates[fault] ?? 0;
    if (ordered > 0) this.#ordered.set(fault, ordered - 1);
    else if (rate === 0 || this.draw() >= rate) return false;
    this.struck[fault] = (this.struck[fault] ?? 0) + 1;
    return true;
  }

  draw(): number {
    return chance('fault', this.#seed, this.#draws++);
  }
}
