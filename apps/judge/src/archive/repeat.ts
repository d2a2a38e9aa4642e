import { messageOf } from '@shadowright/core';
import type { Archive } from './archive.ts';

/** After failures, the pause doubles up to this many polls. */
const LONGEST_PAUSE_POLLS = 32;

/** Runs `step` once a poll by the services' clock, less often while it fails, until it says that it is done. */
export async function repeat(
  { clock, settings, lease, log }: Archive,
  step: () => Promise<unknown>,
): Promise<void> {
  for (let polls = 1; ; await clock.sleep(polls * settings.pollMs, lease)) {
    try {
      if ((await step()) === 'done') return;
      polls = 1;
    } catch (error) {
      lease.throwIfAborted();
      log.warn(messageOf(error));
      polls = Math.min(2 * polls, LONGEST_PAUSE_POLLS);
    }
  }
}
