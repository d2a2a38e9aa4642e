import { HOUR } from '@shadowright/core';
import type { Conditions } from './options.ts';
import { Refusal } from './refusal.ts';

interface Layer {
  name: string;
  per: 'min' | 'hour';
  limit: number;
  used: number;
  charges: { at: number; points: number }[];
}

/** Sliding windows of weighted points. A call that a later layer refuses stays charged to the earlier ones. */
export class Limiter {
  /** Points of the calls that were let through, and how many calls were refused. */
  readonly usage = { points: 0, refused: 0 };
  readonly #conditions: Conditions;
  readonly #layers: Layer[];
  readonly #reads: Layer;

  constructor(conditions: Conditions) {
    const { perMinute, perHour, readsPerMinute } = conditions.limits;
    this.#conditions = conditions;
    this.#layers = [layer('delegate_key', 'min', perMinute), layer('account_sustained', 'hour', perHour)];
    this.#reads = layer('read_delegate_key', 'min', readsPerMinute);
  }

  charge(points: number): void {
    const isStruck = this.#conditions.random() < this.#conditions.faults.strayRateLimits;
    for (const each of this.#layers) this.#charge(each, points, isStruck);
    this.usage.points += points;
  }

  chargeRead(): void {
    this.#charge(this.#reads, 1, false);
  }

  #charge(window: Layer, points: number, isStruck: boolean): void {
    const { name, per, limit, charges } = window;
    const at = this.#conditions.clock.now();
    const since = at - (per === 'min' ? 60_000 : HOUR);
    while (charges[0] && charges[0].at <= since) window.used -= charges.shift()?.points ?? 0;
    if (isStruck || window.used + points > limit) {
      this.usage.refused += 1;
      const wait = per === 'min' ? 60 : 300;
      const body = {
        error: 'Rate limit exceeded',
        layer: name,
        limit: `${limit} weighted-requests/${per}`,
        retry_after_seconds: wait,
      };
      throw new Refusal(429, body, { 'retry-after': `${wait}` });
    }
    window.used += points;
    charges.push({ at, points });
  }
}

function layer(name: string, per: Layer['per'], limit: number): Layer {
  return { name, per, limit, used: 0, charges: [] };
}
