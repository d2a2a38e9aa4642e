import { CATCHING_UP, objectionToWallet, type Reason, unmet, type WalletState } from '@shadowright/core';
import { CREDITS_KEY, credits, pollDelay, progress } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import { chainProblem } from '../wallets/chain-problem.ts';

const NO_OBSERVER = 'The service that reads the chain does not answer, so nothing is granted.';
const HALTED = "This wallet's transactions cannot be read, so nothing is granted. The operator can see why.";

/** Why `check` would refuse everything now. Finding out costs no credits. */
export async function blockersOf(
  { bus, directory }: Needs<'bus' | 'directory'>,
  wallet: string,
  state: WalletState,
  isSealed: boolean,
): Promise<Reason[]> {
  const isWatched = directory.watches.has(wallet);
  const own = objectionToWallet(state, { digest: '', isWatched });
  if (own && !isWatched) return [own];

  const [statement, note, answer] = await Promise.all([
    bus.get(credits, CREDITS_KEY),
    bus.get(progress, wallet),
    bus.ask(pollDelay, { wallet }).catch(() => undefined),
  ]);
  const { phase = 'backfilling', decisions = 0 } = note ?? {};
  const problem = (answer ? chainProblem(statement) : NO_OBSERVER) ?? (phase === 'halted' ? HALTED : null);
  const isBehind = phase === 'backfilling' || decisions > state.tally.memories || !isSealed;
  const chain = problem ? unmet('chain-unavailable', problem) : isBehind && CATCHING_UP;
  return [own, chain].flatMap((blocker) => blocker || []);
}
