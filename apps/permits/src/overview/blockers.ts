import {
  CATCHING_UP,
  objectionToClock,
  objectionToWallet,
  type Reason,
  unmet,
  type WalletState,
} from '@shadowright/core';
import { CREDITS_KEY, checkOutlook, credits, progress } from '@shadowright/shared';
import { OPERATOR } from '../access/caller.ts';
import type { Credential } from '../access/streams.ts';
import { expectedShareOf } from '../check/expected.ts';
import type { Needs } from '../parts.ts';
import { chainProblem } from '../wallets/chain-problem.ts';
import { whyPaused } from '../wallets/pause.ts';

const NO_OBSERVER = 'The service that reads the chain does not answer, so nothing is granted.';
const HALTED = "This wallet's transactions cannot be read, so nothing is granted. The operator can see why.";
const STALE =
  "What is read of the chain is out of date, or this server's clock is fast, so nothing is granted.";
const SHARE_SPENT =
  "Your agent has used up this wallet's credits for checks, so nothing is granted until they renew.";

/** Why `check` would refuse everything now. Finding out costs no credits. */
export async function blockersOf(
  { bus, clock, directory }: Needs<'bus' | 'clock' | 'directory'>,
  wallet: string,
  state: WalletState,
  { isSealed, agents }: { isSealed: boolean; agents: Credential[] },
): Promise<Reason[]> {
  const isWatched = directory.watches.has(wallet);
  const objection = objectionToWallet(state, { digest: '', isWatched });
  const own =
    objection?.code === 'paused'
      ? { ...objection, message: await whyPaused(bus, wallet, state.ledger) }
      : objection;
  if (own && !isWatched) return [own];

  const callers = (agents.length > 0 ? agents.map(({ id }) => id) : [OPERATOR.role]).map(expectedShareOf);
  const [statement, note, outlook] = await Promise.all([
    bus.get(credits, CREDITS_KEY),
    bus.get(progress, wallet),
    bus.ask(checkOutlook, { wallet, callers }).catch(() => undefined),
  ]);
  const { phase = 'backfilling', decisions = 0 } = note ?? {};
  const wrongClock = objectionToClock(outlook?.chainTime ?? 0, clock.now());
  const problem = outlook
    ? chainProblem(statement) ||
      (phase === 'halted' && HALTED) ||
      (outlook.isStale && STALE) ||
      (!outlook.hasCredits && SHARE_SPENT)
    : NO_OBSERVER;
  const isBehind = phase === 'backfilling' || decisions > state.tally.memories || !isSealed;
  const chain = problem ? unmet('chain-unavailable', problem) : isBehind && CATCHING_UP;
  return [own, wrongClock ? ({ code: 'wrong-clock', message: wrongClock } as const) : chain].flatMap(
    (blocker) => blocker || [],
  );
}
