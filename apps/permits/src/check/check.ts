import { setTimeout as sleep } from 'node:timers/promises';
import { type Deed, InputError, messageOf, type Network, networkOf } from '@shadowright/core';
import { catchUp, decisions, grantedDigests, keyOf, seals, simulate } from '@shadowright/shared';
import type { CheckAnswer } from '@shadowright/shared/api';
import { readUnsigned } from '@shadowright/sui';
import type { Book } from '../book.ts';
import type { Dossier } from '../dossier.ts';
import { hideDetails } from '../ledger/details.ts';
import type { Grant } from '../ledger/ledger.ts';
import type { Permits } from '../permits.ts';
import { habitsOf, loadPrecedents, memoryAt } from '../precedents.ts';
import { standingPrediction } from '../standing-prediction.ts';
import { caseFor } from './case.ts';
import { grantToken } from './grant-token.ts';
import type { Objection } from './rule.ts';
import { objectionsTo, obstacle, verdictOf } from './rules.ts';

const CATCH_UP_POLL_MS = 10;
const CATCHING_UP = obstacle(
  'catching-up',
  "The wallet's latest decisions are not judged yet. Try again shortly.",
);

export interface CheckRequest {
  transaction: string;
  /** The network that the caller believes it is on. */
  network?: Network | undefined;
}

interface Simulated {
  digest: string;
  deed: Deed;
}
type Examined = Simulated | { digest: string | null; stopped: Objection };

interface Ruling {
  objections: Objection[];
  grant: Grant | null;
}

/** May an agent sign these bytes? The answer is in the wallet's ledger before it leaves. */
export async function check(permits: Permits, book: Book, request: CheckRequest): Promise<CheckAnswer> {
  const { bus, sealKeys, grantKey, network } = permits;
  const { wallet } = book;
  const examined = await examine(permits, book, request);
  const { digest } = examined;

  let answer: CheckAnswer | undefined;
  await book.write(async (dossier) => {
    const { objections, grant } =
      'deed' in examined ? await rule(permits, wallet, dossier, examined) : refusal(examined.stopped);
    const verdict = verdictOf(objections);
    const reasons = objections.map(({ code, message }) => ({ code, message }));
    const signed = grant && {
      token: await grantToken(grant, wallet, network, grantKey),
      expiresAt: grant.expiresAt,
    };
    answer = { verdict, reasons, digest, grant: signed };
    const action = 'deed' in examined ? examined.deed.action : null;
    const encrypted = hideDetails(sealKeys.secret, wallet, { action, reasons, grant });
    return { name: 'check', verdict, digest, codes: reasons.map(({ code }) => code), encrypted };
  });
  if (!answer) throw new Error('The check was not recorded.');
  if (answer.grant && digest) await bus.create(grantedDigests, `${wallet}.${digest}`, { wallet, digest });
  return answer;
}

function refusal(objection: Objection): Ruling {
  return { objections: [objection], grant: null };
}

/** The slow part, which needs the chain. It runs outside the ledger, cheapest refusals first. */
async function examine(permits: Permits, book: Book, request: CheckRequest): Promise<Examined> {
  const { bus, network, directory } = permits;
  const { wallet } = book;
  let digest: string | null = null;
  const stop = (...cause: Parameters<typeof obstacle>): Examined => ({ digest, stopped: obstacle(...cause) });
  try {
    const unsigned = readUnsigned(request.transaction);
    digest = unsigned.digest;
    if (unsigned.sender !== wallet)
      return stop('wrong-sender', `The sender is ${unsigned.sender}, not this wallet.`);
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
    const onChain = await bus.ask(catchUp, { wallet });
    if (!(await isSealedInTime(permits, wallet, onChain.decisions + 1)))
      return { digest, stopped: CATCHING_UP };
    const simulation = await bus.ask(simulate, { wallet, transaction: request.transaction });
    if (simulation.outcome === 'succeeded') return { digest, deed: simulation.deed };
    const stoppedSince = standingObstacle(await book.read(), digest);
    if (stoppedSince) return { digest, stopped: stoppedSince };
    return stop(simulation.outcome === 'failed' ? 'dry-run-failed' : 'no-decision', simulation.reason);
  } catch (error) {
    return stop('chain-unavailable', `The chain could not be read. ${messageOf(error)}`);
  }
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

function standingObstacle({ ledger, tally, history }: Dossier, digest: string): Objection | undefined {
  if (history.agentDigests.includes(digest))
    return obstacle('already-executed', 'This transaction has run already.');
  if (tally.broken) return obstacle('broken-history', tally.broken);
  return ledger.paused ? obstacle('paused', 'The wallet is paused. Its owner can resume it.') : undefined;
}

/** The ruling, on the ledger as it stands. If another writer gets in first, it is made again. */
async function rule(
  permits: Permits,
  wallet: string,
  dossier: Dossier,
  { digest, deed }: Simulated,
): Promise<Ruling> {
  const { bus, clock, settings } = permits;
  const { ledger, tally, history } = dossier;
  const stopped = standingObstacle(dossier, digest);
  if (stopped) return refusal(stopped);
  const [sealed, unjudged, last, precedents] = await Promise.all([
    standingPrediction(permits, wallet, tally),
    bus.get(decisions, keyOf(wallet, tally.memories + 1)),
    memoryAt(bus, wallet, tally.memories),
    loadPrecedents(bus, wallet, habitsOf(history, ledger.policy, deed.action)),
  ]);
  if (!sealed || unjudged) return refusal(CATCHING_UP);

  const now = clock.now();
  const proceeds = last?.footprint.received ?? [];
  const objections = objectionsTo(caseFor(dossier, { digest, deed, sealed, precedents, proceeds }, now));
  if (objections.length > 0) return { objections, grant: null };

  const policyId = ledger.policy.id;
  const same = ledger.grants.find((grant) => grant.digest === digest && grant.policyId === policyId);
  if (same && same.expiresAt > now) return { objections, grant: same };
  const expiresAt = now + settings.GRANT_SECONDS * 1000;
  return {
    objections,
    grant: { digest, action: deed.action, spent: deed.footprint.spent, policyId, at: now, expiresAt },
  };
}
