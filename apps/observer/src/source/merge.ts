import type { RequestContext } from './purposes.ts';
import type { Listing, Readable } from './source.ts';

/**
 * One listing from several, in chain order. The gateway does not tell the order within a checkpoint, so there the
 * earlier listing goes first. A transaction that is in two listings comes once.
 */
export function merged(listings: readonly Listing[], given: readonly Readable[] = []): Listing {
  const parts = listings.map((listing) => ({ ...listing, transactions: [...listing.transactions] }));
  const { head } = listings.reduce((a, b) => (b.head.checkpoint < a.head.checkpoint ? b : a));
  const digests = new Set(given.map(({ digest }) => digest));
  const transactions: Readable[] = [];
  const needsPage = (part: Listing): boolean => part.transactions.length === 0 && part.next !== undefined;
  const firstCheckpoint = (part: Listing): number =>
    part.transactions[0]?.checkpoint ?? Number.POSITIVE_INFINITY;

  let isFinished = false;
  while (!isFinished && !parts.some(needsPage)) {
    const first = parts
      .reduce((a, b) => (firstCheckpoint(b) < firstCheckpoint(a) ? b : a))
      .transactions.shift();
    // Past the earliest head, a listing that looks finished may have more that should come first.
    if (!first || first.checkpoint > head.checkpoint) {
      isFinished = true;
    } else if (!digests.has(first.digest)) {
      digests.add(first.digest);
      transactions.push(first);
    }
  }

  const next = async (context: RequestContext): Promise<Listing> => {
    const refilled = await Promise.all(
      parts.map((part) => (needsPage(part) && part.next?.(context)) || part),
    );
    const all = [...given, ...transactions];
    return merged(
      refilled,
      all.filter(({ checkpoint }) => checkpoint === all.at(-1)?.checkpoint),
    );
  };
  const bounds = listings.flatMap(({ after }) => after ?? []);
  return {
    transactions,
    head,
    after: bounds.length > 0 ? Math.max(...bounds) : null,
    allowances: listings.flatMap(({ allowances }) => allowances),
    next: isFinished ? undefined : next,
  };
}
