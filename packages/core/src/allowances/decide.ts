import type { Draft } from '../ledger/draft.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Allowance } from './allowance.ts';
import { LOW_GAS } from './gas.ts';
import type { KnownAllowance, Shortage } from './ledger.ts';
import { allowancesInUse } from './standing.ts';

/** The next event that brings the ledger up to date with the wallet's allowances as the observer last saw them. */
export function decideOnAllowances(
  ledger: Ledger,
  onChain: readonly Allowance[],
  now: number,
): Draft | undefined {
  for (const allowance of onChain) {
    const known = ledger.allowances.find(({ id }) => id === allowance.id);
    const draft = known ? decideChange(ledger, known, allowance, now) : decideCreated(allowance, now);
    if (draft) return draft;
  }
  return undefined;
}

function decideCreated(allowance: Allowance, now: number): Draft | undefined {
  const { id, chore, revoked, expiresAt } = allowance;
  if (revoked || expiresAt <= now) return undefined;
  // A refusal gets an event of its own.
  return { name: 'allowance-created', allowance: id, chore, details: { ...allowance, refusal: null } };
}

function decideChange(
  ledger: Ledger,
  known: KnownAllowance,
  seen: Allowance,
  now: number,
): Draft | undefined {
  const about = { allowance: known.id, chore: known.chore };
  const { refusal } = seen;
  if (seen.spent > known.spent)
    return { name: 'allowance-spent', ...about, details: { ...seen, refusal: known.refusal } };
  // Another replica may have read a later note than this one.
  if (seen.spent < known.spent || seen.seen.checkpoint < known.seen.checkpoint) return undefined;
  if (refusal && refusal.digest !== known.refusal?.digest)
    return { name: 'allowance-refused', ...about, digest: refusal.digest, details: seen };
  if (seen.revoked) return { name: 'allowance-revoked', ...about };

  const shortages = shortagesOf(ledger, seen, now);
  if (!shortages || `${shortages}` === `${known.shortages}`) return undefined;
  const isWorse = shortages.some((shortage) => !known.shortages.includes(shortage));
  return { name: isWorse ? 'allowance-low' : 'allowance-funded', ...about, shortages };
}

/** Undefined while its funds are unread, or no round needs them. */
function shortagesOf(ledger: Ledger, { id, coin, funds }: Allowance, now: number): Shortage[] | undefined {
  const inUse = allowancesInUse(ledger, now);
  if (!funds || !inUse.some((each) => each.id === id)) return undefined;
  // Allowances reserve nothing, so all those of one coin draw on the same balance.
  const needed = inUse.reduce((sum, each) => sum + (each.coin === coin ? each.perPeriod : 0n), 0n);
  return [
    ...(funds.balance < needed ? (['low-balance'] as const) : []),
    ...(funds.gas < LOW_GAS ? (['low-gas'] as const) : []),
  ];
}
