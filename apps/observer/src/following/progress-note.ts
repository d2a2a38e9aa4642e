import { isDeepStrictEqual } from 'node:util';
import { type Bus, setAside } from '@shadowright/bus';
import { type Progress, progress } from '@shadowright/shared';
import type { Position } from './position.ts';

const CONSUMER = 'observer';
/** About a week of checkpoints: an idle wallet's note is rewritten no more often than this. */
const RESCAN_LIMIT = 2_500_000;

export type Status = Pick<Progress, 'phase' | 'share' | 'problem'>;

export const LIVE: Status = { phase: 'live', share: 1, problem: null };

/** One wallet's `progress` note, written only when it has news. A halt also shows as set aside. */
export class ProgressNote {
  readonly #bus: Bus;
  readonly #wallet: string;
  #noted: Progress | undefined;
  /** A write that failed may have landed all the same. */
  #isInDoubt = false;

  /** The note of a wallet that was idle is known from its position. Any other needs `load`. */
  constructor(bus: Bus, wallet: string, idle?: Position) {
    this.#bus = bus;
    this.#wallet = wallet;
    this.#noted = idle && {
      wallet,
      ...LIVE,
      decisions: idle.seq,
      historyFloor: idle.historyFloor,
      scannedThrough: idle.notedThrough,
    };
  }

  get noted(): Progress | undefined {
    return this.#noted;
  }

  async load(): Promise<void> {
    this.#noted = await this.#bus.get(progress, this.#wallet);
  }

  /** Without a position, what was noted of it stands. */
  async write(status: Status, position: Position | undefined): Promise<void> {
    const wallet = this.#wallet;
    const { scannedThrough: scannedBefore, ...before } = this.#noted ?? ({} as Partial<Progress>);
    const { seq = before.decisions ?? 0, historyFloor = before.historyFloor ?? null, after } = position ?? {};
    const news = { wallet, ...status, decisions: seq, historyFloor };
    const scannedThrough = after ?? scannedBefore;
    const isStale = (scannedThrough ?? 0) - (scannedBefore ?? 0) >= RESCAN_LIMIT;
    if (!this.#isInDoubt && !isStale && isDeepStrictEqual(news, before)) return;

    const { problem } = status;
    const tellsProblem = this.#isInDoubt || problem !== (before.problem ?? null);
    this.#isInDoubt = true;
    // In this order, a crash never leaves a wallet set aside without a note that makes the next run clear it.
    if (tellsProblem && problem === null) await this.#setAside(null);
    await this.#bus.put(progress, wallet, { ...news, scannedThrough });
    if (tellsProblem && problem !== null) await this.#setAside(problem);
    this.#isInDoubt = false;
    this.#noted = { ...news, scannedThrough };
    if (position) position.notedThrough = scannedThrough;
  }

  async remove(): Promise<void> {
    if (this.#isInDoubt || !this.#noted || this.#noted.problem) await this.#setAside(null);
    await this.#bus.remove(progress, this.#wallet);
  }

  #setAside(reason: string | null): Promise<void> {
    const key = `${CONSUMER}.${this.#wallet}`;
    if (reason === null) return this.#bus.remove(setAside, key);
    return this.#bus.put(setAside, key, {
      consumer: CONSUMER,
      kind: 'wallet',
      key: this.#wallet,
      reason,
      at: Date.now(),
    });
  }
}
