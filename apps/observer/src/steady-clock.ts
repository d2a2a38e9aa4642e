import type { Clock } from '@shadowright/shared';

/** A clock that goes on when `clock` is set back. Waits and paces go by it, so that such a step holds nothing up. */
export function steadyClock(clock: Clock): Clock {
  let latest = clock.now();
  let setBackMs = 0;
  return {
    now() {
      const now = clock.now();
      setBackMs += Math.max(0, latest - now);
      latest = now;
      return now + setBackMs;
    },
    sleep: (ms, signal) => clock.sleep(ms, signal),
  };
}
