import type { Activity } from '../activity.ts';
import { shortestGapOf } from '../chores/calendar/schedule.ts';
import { costFrom, type StepTerms, type Terms } from '../chores/hand-over/terms.ts';
import { SUI } from '../primitives.ts';
import type { Allowance, AllowanceLimits } from './allowance.ts';

const NATIVE_STAKE = /^0x0*3::sui_system::request_add_stake$/;
const OTHERWISE = "It can stay supervised, or go to an agent that holds the wallet's key behind a guard.";

/**
 * Why an allowance cannot carry a chore, or null if it can: every step must spend the same coin, and need nothing else.
 *
 * @param precedents The owner's latest transaction of each step.
 */
export function whyNoAllowance({ steps }: Terms, precedents: readonly Activity[]): string | null {
  const why = (cause: string): string => `${cause} ${OTHERWISE}`;
  if (steps.some(({ kind }) => kind === 'none') || precedents.some(needsOwnObjects))
    return why(
      "A step needs the wallet's own objects, as a claim does, and an allowance reaches only coins.",
    );
  if (steps.some(({ kind }) => kind === 'proceeds'))
    return why(
      'A step passes on what the one before brought in, and an allowance needs a limit that is known ahead.',
    );
  const coins = [...steps.map(({ action }) => action.coin), ...precedents.flatMap(coinsSpent)];
  if (new Set(coins).size > 1) return why('It spends more than one coin, and an allowance covers one.');
  if (!precedents.every(leavesNothingWithSender))
    return why('What it gets would belong to whoever sends the transaction, which would be the agent.');
  return null;
}

function needsOwnObjects({ footprint }: Activity): boolean {
  return footprint.objectsOut.length > 0 || (footprint.inputs?.ownedObjects.length ?? 0) > 0;
}

/** A fee in SUI beside another coin is the spender's to pay, as gas is. */
function coinsSpent({ action, footprint }: Activity): string[] {
  return footprint.spent.map(({ coin }) => coin).filter((coin) => coin === action.coin || coin !== SUI);
}

/** A payment, a purchase of coins or a native stake. Any other contract may credit a position to the sender. */
function leavesNothingWithSender({ action, footprint }: Activity): boolean {
  if (action.category === 'transfer') return true;
  const isNativeStake =
    footprint.calls.length > 0 && footprint.calls.every((call) => NATIVE_STAKE.test(call));
  return isNativeStake || (['swap', 'stake'].includes(action.category) && footprint.received.length > 0);
}

/** The limits that hold a spender to the terms from this round on. Undefined without a spender, or with no round left. */
export function limitsFor(terms: Terms, fromRound: number): AllowanceLimits | undefined {
  const { spender, schedule, endsAt } = terms;
  const { rounds, mostPerRound } = costFrom(terms, fromRound);
  const [most] = mostPerRound;
  if (!spender || !most || rounds === 0) return undefined;
  return {
    spender,
    coin: most.coin,
    perPeriod: most.amount,
    // Spends this far apart never share one of Sui's periods, so a late round cannot hold up the next.
    periodMs: shortestGapOf(schedule),
    lifetimeCap: BigInt(rounds) * most.amount,
    expiresAt: endsAt,
  };
}

/**
 * Whether the allowance has the terms' limits, and no more left than their rounds can take.
 *
 * @param nextSteps It must have enough left for these, which it may not after a spend without a grant.
 */
export function fitsTerms(allowance: Allowance, terms: Terms, nextSteps: readonly StepTerms[]): boolean {
  const limits = limitsFor(terms, 0);
  const left = allowance.lifetimeCap - allowance.spent;
  const needed = nextSteps.reduce((sum, step) => sum + (step.limits?.most ?? 0n), 0n);
  if (!limits || left > limits.lifetimeCap || left < needed) return false;
  const names = ['spender', 'coin', 'perPeriod', 'periodMs', 'expiresAt'] as const;
  return names.every((name) => allowance[name] === limits[name]);
}
