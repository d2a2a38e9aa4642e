import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { merged } from './merge.ts';
import { type Listing, pagesFrom } from './source.ts';

const CONTEXT = { purpose: 'poll' } as const;

/** These transactions in pages of these sizes, in turn. A size can be zero. */
function paged(transactions, sizes: number[], head = 100): Listing {
  const [size = 1, ...rest] = sizes;
  const next = async () => paged(transactions.slice(size), rest, head);
  return {
    transactions: transactions.slice(0, size),
    head: { checkpoint: head, at: 0, epoch: 0 },
    after: null,
    allowances: [],
    next: size < transactions.length ? next : undefined,
  };
}

async function digestsOf(listing: Listing) {
  const pages = await Array.fromAsync(pagesFrom(listing, CONTEXT));
  return pages.flatMap(({ transactions }) => transactions.map(({ digest }) => digest));
}

it('gives each transaction once, in one order, however the listings are paged', async () => {
  const transaction = fc.record({
    checkpoint: fc.nat(6),
    listedBy: fc.subarray([0, 1, 2], { minLength: 1 }),
  });
  const sizes = fc.array(fc.nat(4), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(transaction, { maxLength: 20 }),
      fc.tuple(sizes, sizes, sizes),
      async (made, paging) => {
        const all = made
          .toSorted((a, b) => a.checkpoint - b.checkpoint)
          .map((each, index) => ({ ...each, digest: `${index}` }));
        const listings = paging.map((sizes, part) =>
          paged(
            all.filter(({ listedBy }) => listedBy.includes(part)),
            sizes,
          ),
        );
        const expected = all.toSorted((a, b) => a.checkpoint - b.checkpoint || a.listedBy[0] - b.listedBy[0]);
        expect(await digestsOf(merged(listings))).toEqual(expected.map(({ digest }) => digest));
      },
    ),
    { seed: 1 },
  );
});

it('holds back what is later than another listing has seen', async () => {
  const spends = [5, 9].map((checkpoint) => ({ digest: `at ${checkpoint}`, checkpoint }));
  const listing = merged([paged([], [1], 7), paged(spends, [2], 10)]);
  expect([await digestsOf(listing), listing.head.checkpoint]).toEqual([['at 5'], 7]);
});
