import type { FastifyRateLimitStore, FastifyRateLimitStoreCtor } from '@fastify/rate-limit';
import type { Clock } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';

const MAX_CALLERS = 5000;

/** Counts requests in windows of the service's clock. The plugin's own store would take a simulated year for a minute. */
export function rateLimitStore(clock: Clock): FastifyRateLimitStoreCtor {
  return class Store implements FastifyRateLimitStore {
    readonly #windows = new LRUCache<string, { count: number; openedAt: number }>({ max: MAX_CALLERS });

    incr: FastifyRateLimitStore['incr'] = (caller, done, windowMs) => {
      const now = clock.now();
      const last = this.#windows.get(caller);
      // A clock that steps back must not hold a window open.
      const window = last && Math.abs(now - last.openedAt) < windowMs ? last : { count: 0, openedAt: now };
      window.count += 1;
      this.#windows.set(caller, window);
      done(null, { current: window.count, ttl: window.openedAt + windowMs - now });
    };

    child(): FastifyRateLimitStore {
      return new Store();
    }
  };
}
