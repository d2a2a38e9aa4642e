import { keyOf } from '@shadowright/bus';
import { decisions, grantedDigests } from '@shadowright/shared';
import type { CheckAnswer } from '@shadowright/shared/api';
import type { Book } from '../book.ts';
import type { Dossier } from '../dossier.ts';
import { habitOf } from '../history.ts';
import { hideDetails } from '../ledger/details.ts';
import type { Grant } from '../ledger/ledger.ts';
import type { Permits } from '../permits.ts';
import { loadPrecedents, memoryAt } from '../precedents.ts';
import { standingPrediction } from '../standing-prediction.ts';
import { caseFor } from './case.ts';
import { CATCHING_UP, type CheckRequest, examine, type Simulated, standingObstacle } from './examine.ts';
import { grantToken } from './grant-token.ts';
import type { Objection } from './rule.ts';
import { objectionsTo, verdictOf } from './rules.ts';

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
      'activity' in examined ? await rule(permits, wallet, dossier, examined) : refusal(examined.stopped);
    const verdict = verdictOf(objections);
    const reasons = objections.map(({ code, message }) => ({ code, message }));
    const signed = grant && {
      token: await grantToken(grant, wallet, network, grantKey),
      expiresAt: grant.expiresAt,
    };
    answer = { verdict, reasons, digest, grant: signed };
    const action = 'activity' in examined ? examined.activity.action : null;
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

/** The ruling, on the ledger as it stands. If another writer gets in first, it is made again. */
async function rule(
  permits: Permits,
  wallet: string,
  dossier: Dossier,
  { digest, activity }: Simulated,
): Promise<Ruling> {
  const { bus, clock, settings } = permits;
  const { ledger, tally, history } = dossier;
  const stopped = standingObstacle(dossier, digest);
  if (stopped) return refusal(stopped);
  const [sealed, unjudged, last, precedents] = await Promise.all([
    standingPrediction(permits, wallet, tally),
    bus.get(decisions, keyOf(wallet, tally.memories + 1)),
    memoryAt(bus, wallet, tally.memories),
    loadPrecedents(bus, wallet, habitOf(history, ledger.policy, activity.action)),
  ]);
  if (!sealed || unjudged) return refusal(CATCHING_UP);

  const now = clock.now();
  const proceeds = last?.footprint.received ?? [];
  const objections = objectionsTo(caseFor(dossier, { digest, activity, sealed, precedents, proceeds }, now));
  if (objections.length > 0) return { objections, grant: null };

  const policyId = ledger.policy.id;
  const same = ledger.grants.find((grant) => grant.digest === digest && grant.policyId === policyId);
  if (same && same.expiresAt > now) return { objections, grant: same };
  const expiresAt = now + settings.GRANT_SECONDS * 1000;
  return {
    objections,
    grant: { digest, action: activity.action, spent: activity.footprint.spent, policyId, at: now, expiresAt },
  };
}
