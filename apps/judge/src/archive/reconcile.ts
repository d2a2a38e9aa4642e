import { HOUR } from '@shadowright/core';
import type { Archive } from './archive.ts';
import type { Holdings } from './holdings.ts';

/** How long the listing may take to show a job that was reported `done`. */
const LISTING_LAG_MS = 2 * HOUR;

/** Believes the relayer's listing: takes its expiry times, and has whatever it no longer shows written again. */
export function reconcile({ listing, store, settings, clock }: Archive, holdings: Holdings): void {
  const now = clock.now();
  holdings.review((copy) => {
    const blob = listing.blob(copy.id);
    if (!blob) {
      const wasLetLapse = !settings.renews && copy.expiresAt <= now;
      return wasLetLapse || now - copy.storedAt < LISTING_LAG_MS ? copy : undefined;
    }
    if (listing.isCrowded(copy.id)) return undefined;
    return blob.expiresAt === copy.expiresAt ? copy : { ...copy, expiresAt: blob.expiresAt };
  });
  if (holdings.unsavedSegments.size > 0) store.touch(holdings);
}
