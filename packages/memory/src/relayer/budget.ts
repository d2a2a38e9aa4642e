import { HOUR } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import type { WalrusSettings } from '../settings.ts';

export const PURPOSES = ['list', 'write', 'confirm', 'forget', 'load', 'search', 'restore'] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Charge {
  at: number;
  purpose: string;
  points: number;
}

export const WRITE_SHARE = 0.8;

/** The most of each window that some purposes may use between them, so that neither side starves the other. */
const SHARES: { purposes: readonly string[]; share: number }[] = [
  { purposes: PURPOSES, share: 1 },
  { purposes: ['write', 'confirm', 'forget'], share: WRITE_SHARE },
  { purposes: ['forget'], share: 0.25 },
  { purposes: ['load', 'search'], share: 0.5 },
];

/** The relayer counts a call from when it arrives, which is a little after we do. */
const MARGIN_MS = 2000;

/** The relayer's sliding windows, counted here because no answer says what is left. */
export class Budget {
  readonly #windows: { ms: number; limit: number }[];
  readonly #clock: Clock;
  readonly #onCharge: (charge: Charge, all: readonly Charge[]) => Promise<void>;
  #charges: Charge[];
  #heldUntil = 0;

  constructor(
    { perMinute, perHour }: WalrusSettings['limits'],
    clock: Clock,
    earlier: readonly Charge[] = [],
    onCharge: (charge: Charge, all: readonly Charge[]) => Promise<void> = async () => {},
  ) {
    this.#windows = [
      { ms: 60_000 + MARGIN_MS, limit: perMinute },
      { ms: HOUR + MARGIN_MS, limit: perHour },
    ];
    this.#clock = clock;
    this.#charges = [...earlier];
    this.#onCharge = onCharge;
  }

  /** How long until these points can be spent. */
  waitMs(purpose: Purpose, points: number): number {
    const shares = SHARES.filter(({ purposes }) => purposes.includes(purpose));
    const freeAt = shares.flatMap(({ purposes, share }) =>
      this.#windows.map(({ ms, limit }) => {
        let room = Math.floor(limit * share) - points;
        const blocking = this.#charges.findLast((charge) => {
          if (purposes.includes(charge.purpose)) room -= charge.points;
          return room < 0;
        });
        return blocking ? blocking.at + ms : 0;
      }),
    );
    return Math.max(0, Math.max(this.#heldUntil, ...freeAt) - this.#clock.now());
  }

  /** Waits for the points, and charges them. */
  async spend(purpose: Purpose, points: number, signal: AbortSignal): Promise<void> {
    for (let wait = this.waitMs(purpose, points); wait > 0; wait = this.waitMs(purpose, points)) {
      await this.#clock.sleep(wait, signal);
    }
    const charge = { at: this.#clock.now(), purpose, points };
    this.#charges = [...this.#charges.filter(({ at }) => at > charge.at - HOUR - MARGIN_MS), charge];
    await this.#onCharge(charge, this.#charges);
  }

  /** After a 429, nothing is spent for as long as the relayer asked. */
  holdFor(ms: number): void {
    this.#heldUntil = Math.max(this.#heldUntil, this.#clock.now() + ms);
  }
}
