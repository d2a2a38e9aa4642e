import { networkOf } from '../chain.ts';
import type { Network } from '../primitives.ts';
import { shortId } from '../text.ts';
import type { WalletState } from '../wallet/state.ts';
import type { Objection, Rule } from './rules/rule.ts';

/** Reasons to stop before the rules can be applied at all. */
export const PRECONDITIONS = {
  'unreadable-transaction': 'deny',
  'wrong-sender': 'deny',
  'wrong-network': 'deny',
  'already-executed': 'deny',
  'dry-run-failed': 'deny',
  'no-decision': 'ask',
  paused: 'ask',
  'not-watched': 'ask',
  'broken-history': 'ask',
  'chain-unavailable': 'ask',
  'catching-up': 'ask',
} as const satisfies Record<string, Rule['verdict']>;

export function unmet(code: keyof typeof PRECONDITIONS, message: string): Objection {
  return { code, verdict: PRECONDITIONS[code], message };
}

export const CATCHING_UP = unmet(
  'catching-up',
  "The wallet's latest decisions are not judged yet. Try again shortly.",
);

/** What the bytes show without the chain. `claimed` is the network that the caller believes it is on. */
export function objectionToBytes(
  { sender, chain }: { sender: string; chain: string | null },
  { wallet, network, claimed }: { wallet: string; network: Network; claimed?: Network | undefined },
): Objection | undefined {
  if (sender !== wallet) return unmet('wrong-sender', `The sender is ${shortId(sender)}, not this wallet.`);
  if ((chain === null || networkOf(chain) === network) && (claimed ?? network) === network) return undefined;
  return unmet('wrong-network', `The transaction is not for ${network}, where this wallet is shadowed.`);
}

/** What holds for the wallet, whatever the bytes would do. */
export function objectionToWallet(
  { ledger, tally, history }: WalletState,
  { digest, isWatched }: { digest: string; isWatched: boolean },
): Objection | undefined {
  if (!isWatched) return unmet('not-watched', 'The wallet is not being watched.');
  if (history.digests.includes(digest)) return unmet('already-executed', 'This transaction has run already.');
  if (tally.broken) return unmet('broken-history', tally.broken);
  return ledger.paused ? unmet('paused', 'The wallet is paused. Its owner can resume it.') : undefined;
}

export function objectionToDryRun({
  outcome,
  reason,
}: {
  outcome: 'failed' | 'no-decision';
  reason: string;
}): Objection {
  return unmet(outcome === 'failed' ? 'dry-run-failed' : 'no-decision', reason);
}
