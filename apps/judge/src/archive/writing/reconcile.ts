import { HOUR } from '@shadowright/core';
import type { Archive } from '../archive.ts';
import type { Holdings } from '../holdings.ts';

/** How long the listing may take to show a job that was reported `done`. */
const LISTING_LAG_MS = 2 * HOUR;

/** Takes expiry times from the relayer's listing, and has whatever it no longer shows written again. */
export function reconcile({ listing, store, settings, clock }: Archive, holdings: Holdings): void {
  const now = clock.now();
  const hasChanged = holdings.review((copy) => {
    const blob = listing.blob(copy.id);
    if ((blob ?? copy).expiresAt <= now) return settings.renews ? undefined : copy;
    if (!blob) return now - copy.storedAt < LISTING_LAG_MS ? copy : undefined;
    if (listing.isCrowded(copy.id)) return undefined;
    return blob.expiresAt === copy.expiresAt ? copy : { ...copy, expiresAt: blob.expiresAt };
  });
  if (hasChanged) store.touch(holdings);
}
