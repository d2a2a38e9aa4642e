import { setTimeout as sleep } from 'node:timers/promises';
import { keyOf } from '@shadowright/bus';
import { type Activity, InputError, messageOf, type Network, networkOf, shortId } from '@shadowright/core';
import { catchUp, seals, simulate } from '@shadowright/shared';
import { readUnsigned } from '@shadowright/sui';
import type { Book } from '../book.ts';
import type { Dossier } from '../dossier.ts';
import type { Permits } from '../permits.ts';
import type { Objection } from './rule.ts';
import { obstacle } from './rules.ts';

const CATCH_UP_POLL_MS = 10;
/** The waits before each further look for a transaction that was granted a moment ago. */
const INDEXING_WAITS_MS = [400, 800, 1600];
const JUST_GRANTED_MS = 30_000;

export const CATCHING_UP = obstacle(
  'catching-up',
  "The wallet's latest decisions are not judged yet. Try again shortly.",
);

export interface CheckRequest {
  transaction: string;
  /** The network that the caller believes it is on. */
  network?: Network | undefined;
}

export interface Simulated {
  digest: string;
  activity: Activity;
}
type Examined = Simulated | { digest: string | null; stopped: Objection };

/** The slow part, which needs the chain. It runs outside the ledger, cheapest refusals first. */
export async function examine(permits: Permits, book: Book, request: CheckRequest): Promise<Examined> {
  const { bus, network, directory } = permits;
  const { wallet } = book;
  let digest: string | null = null;
  const stop = (...cause: Parameters<typeof obstacle>): Examined => ({ digest, stopped: obstacle(...cause) });
  try {
    const unsigned = readUnsigned(request.transaction);
    digest = unsigned.digest;
    if (unsigned.sender !== wallet)
      return stop('wrong-sender', `The sender is ${shortId(unsigned.sender)}, not this wallet.`);
    const isOtherChain = unsigned.chain !== null && networkOf(unsigned.chain) !== network;
    if (isOtherChain || (request.network ?? network) !== network) {
      return stop('wrong-network', `The transaction is not for ${network}, where this wallet is shadowed.`);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return stop('unreadable-transaction', error.message);
  }
  if (!directory.watches.has(wallet)) return stop('not-watched', 'The wallet is not being watched.');
  const stopped = standingObstacle(await book.read(), digest);
  if (stopped) return { digest, stopped };

  try {
    if (!(await catchesUp(permits, book, digest))) return { digest, stopped: CATCHING_UP };
    const simulation = await bus.ask(simulate, { wallet, transaction: request.transaction });
    if (simulation.outcome === 'succeeded') return { digest, activity: simulation.activity };
    const stoppedSince = standingObstacle(await book.read(), digest);
    if (stoppedSince) return { digest, stopped: stoppedSince };
    return stop(simulation.outcome === 'failed' ? 'dry-run-failed' : 'no-decision', simulation.reason);
  } catch (error) {
    return stop('chain-unavailable', `The chain could not be read. ${messageOf(error)}`);
  }
}

/** An agent asks for its next step as soon as the last has run, which may be before the gateway lists that one. */
async function catchesUp(permits: Permits, book: Book, digest: string): Promise<boolean> {
  const { bus, clock } = permits;
  const { wallet } = book;
  const awaitsStepBefore = ({ ledger, history }: Dossier): boolean =>
    ledger.grants.some((grant) => {
      const isFresh = clock.now() - grant.at < JUST_GRANTED_MS;
      return isFresh && grant.digest !== digest && !history.agentDigests.includes(grant.digest);
    });
  for (const waitMs of [0, ...INDEXING_WAITS_MS]) {
    if (waitMs > 0) await sleep(waitMs);
    const { decisions } = await bus.ask(catchUp, { wallet });
    if (!(await isSealedInTime(permits, wallet, decisions + 1))) return false;
    if (!awaitsStepBefore(await book.foldThrough(decisions))) break;
  }
  return true;
}

/** Seal n+1 needs lesson n, so once it is there every decision up to n is judged. */
async function isSealedInTime({ bus, settings }: Permits, wallet: string, seq: number): Promise<boolean> {
  const deadline = performance.now() + settings.CATCH_UP_MS;
  while (!(await bus.get(seals, keyOf(wallet, seq)))) {
    if (performance.now() > deadline) return false;
    await sleep(CATCH_UP_POLL_MS);
  }
  return true;
}

export function standingObstacle({ ledger, tally, history }: Dossier, digest: string): Objection | undefined {
  if (history.agentDigests.includes(digest))
    return obstacle('already-executed', 'This transaction has run already.');
  if (tally.broken) return obstacle('broken-history', tally.broken);
  return ledger.paused ? obstacle('paused', 'The wallet is paused. Its owner can resume it.') : undefined;
}
