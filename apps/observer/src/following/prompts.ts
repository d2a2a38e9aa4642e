import type { Clock } from '@shadowright/shared';
import type { Listing, Since } from '../source/source.ts';

const CHECKPOINT_MS = 250;
/** The longest that a first poll waits for the gateway to catch up with the stream. */
const MAX_LAG_MS = 5000;
/** How much of the lag that was measured is still assumed after a poll that came in time. */
const LAG_DECAY = 0.98;
/** A gateway that has the checkpoint and not the transaction is asked this often before the stream counts as wrong. */
const MAX_TRIES = 3;

interface Prompt {
  checkpoint: number;
  heardAt: number;
  dueAt: number;
  tries: number;
}

/** Wallets that the stream has named, each kept until a poll has listed what it did. */
export class Prompts<Wallet extends Since> {
  readonly #prompts = new Map<Wallet, Prompt>();
  readonly #clock: Pick<Clock, 'now'>;
  readonly #longestWaitMs: () => number;
  /** How far the gateway's index trails the stream. A poll that comes sooner is paid for in vain. */
  #lagMs = 0;

  constructor(clock: Pick<Clock, 'now'>, longestWaitMs: () => number) {
    this.#clock = clock;
    this.#longestWaitMs = longestWaitMs;
  }

  [Symbol.iterator](): Iterator<[Wallet, Prompt]> {
    return this.#prompts.entries();
  }

  add(wallet: Wallet, checkpoint: number): void {
    const heardAt = this.#clock.now();
    const dueAt = Math.min(
      heardAt + this.#lagMs,
      this.#prompts.get(wallet)?.dueAt ?? Number.POSITIVE_INFINITY,
    );
    this.#prompts.set(wallet, { checkpoint, heardAt, dueAt, tries: 0 });
  }

  remove(wallet: Wallet): void {
    this.#prompts.delete(wallet);
  }

  /** Drops the wallet's prompt if this poll answered it, and otherwise sets the next try. */
  settle(wallet: Wallet, listing: Listing | Error, sentAt: number): void {
    const prompt = this.#prompts.get(wallet);
    if (!prompt) return;
    if (!(listing instanceof Error) && isAnswered(prompt, listing)) {
      this.#lagMs *= LAG_DECAY;
      this.#prompts.delete(wallet);
      return;
    }
    // It was named after this poll left, or the poll only had a place to spare.
    if (sentAt < prompt.dueAt) return;

    const behindMs =
      listing instanceof Error ? 0 : (prompt.checkpoint - listing.head.checkpoint) * CHECKPOINT_MS;
    if (behindMs > 0) this.#lagMs = Math.min(sentAt - prompt.heardAt + behindMs, MAX_LAG_MS);
    prompt.tries += 1;
    const waitMs = Math.max(CHECKPOINT_MS * 2 ** (prompt.tries - 1), Math.min(behindMs, MAX_LAG_MS));
    prompt.dueAt = this.#clock.now() + Math.min(waitMs, this.#longestWaitMs());
  }
}

function isAnswered({ checkpoint, tries }: Prompt, { transactions, after, head }: Listing): boolean {
  const listedThrough = transactions.at(-1)?.checkpoint ?? after ?? -1;
  return listedThrough >= checkpoint || (head.checkpoint >= checkpoint && tries + 1 >= MAX_TRIES);
}
