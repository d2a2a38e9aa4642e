import type { Decision } from '@shadowright/core';
import { classify } from './classify/classify.ts';
import type { Originals } from './classify/originals.ts';
import type { SuiTransaction } from './read/transaction.ts';

type Unnumbered = Omit<Decision, 'seq' | 'previousDigest'>;

/** Turns transactions, in any order and from any senders, into each wallet's numbered decisions. */
export class NumberedDecisions {
  readonly #seen = new Set<string>();
  readonly #wallets = new Map<string, Unnumbered[]>();

  /** A digest that was added before is ignored. Only the activity is kept, so a long history takes little memory. */
  add(transaction: SuiTransaction, originals?: Originals): void {
    const { sender: wallet, digest, checkpoint, at } = transaction;
    if (this.#seen.has(digest)) return;
    this.#seen.add(digest);
    const result = classify(transaction, originals);
    if ('skip' in result) return;
    const decisions = this.#wallets.get(wallet) ?? [];
    decisions.push({ ...result.activity, wallet, digest, checkpoint, at });
    this.#wallets.set(wallet, decisions);
  }

  /** By checkpoint. Nothing in a transaction tells its place within one, so there the order of adding stands. */
  byWallet(): Map<string, Decision[]> {
    return new Map([...this.#wallets].map(([wallet, decisions]) => [wallet, numbered(decisions)]));
  }
}

function numbered(decisions: Unnumbered[]): Decision[] {
  return decisions
    .toSorted((a, b) => a.checkpoint - b.checkpoint)
    .map((decision, index, sorted) => ({
      ...decision,
      seq: index + 1,
      previousDigest: sorted[index - 1]?.digest ?? null,
    }));
}
