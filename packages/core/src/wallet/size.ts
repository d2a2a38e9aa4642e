import type { ChoreTally } from '../chores/finding/tally.ts';

// Fitted to the heap of V8, for wallets of 3 to 3,000 memories and up to 250 actions.
const BYTES = { wallet: 12_000, earlyMemory: 800, action: 1200, round: 300 };
/** The lists of a wallet's latest memories are full after about this many. */
const EARLY_MEMORIES = 25;

/** About how much memory a wallet's state takes, or its learner. Both grow with the actions and rounds that chores are found from. */
export function bytesInMemory({ seq, series }: ChoreTally): number {
  return series.reduce(
    (bytes, { rounds }) => bytes + BYTES.action + BYTES.round * rounds.length,
    BYTES.wallet + BYTES.earlyMemory * Math.min(seq, EARLY_MEMORIES),
  );
}
