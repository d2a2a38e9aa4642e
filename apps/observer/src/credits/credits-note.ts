import { HOUR } from '@shadowright/core';
import { CREDITS_KEY, type Credits, credits, type ServiceContext } from '@shadowright/shared';

/** Writes the `credits` note when it has news. The rates in it drift by themselves, so those go out hourly. */
export function creditsNoteWriter(
  { bus, clock, log }: Pick<ServiceContext, 'bus' | 'clock' | 'log'>,
  summary: () => Credits,
): () => Promise<void> {
  let noted: Credits | undefined;
  let notedAt = 0;
  return async () => {
    const now = summary();
    const isSame =
      now.used === noted?.used &&
      now.problem === noted.problem &&
      now.stream?.detail === noted.stream?.detail;
    if (
      isSame &&
      Math.abs(now.pollDelayMs - (noted?.pollDelayMs ?? 0)) < 1000 &&
      clock.now() - notedAt < HOUR
    )
      return;
    if (now.problem && now.problem !== noted?.problem) log.error(now.problem);
    await bus.put(credits, CREDITS_KEY, now);
    noted = now;
    notedAt = clock.now();
  };
}
