import type { Action } from '../action.ts';
import type { Activity, CoinAmount } from '../activity.ts';
import { amountOf } from '../amounts.ts';

/** One of the owner's own transactions of an action. */
export interface Precedent extends Activity {
  digest: string;
  at: number;
  /** The action of the step before, if this one spent what that had brought in. */
  proceedsOf: Action | null;
}

export function precedentOf(
  memory: Omit<Precedent, 'proceedsOf'>,
  stepBefore: Activity | undefined,
): Precedent {
  const passedOn = stepBefore && isProceeds(memory, stepBefore.footprint.received);
  return { ...memory, proceedsOf: passedOn ? stepBefore.action : null };
}

/** Whether an activity spends what was received, less at most a tenth kept back for gas or rounding. */
export function isProceeds(
  { action, amount, footprint }: Activity,
  received: readonly CoinAmount[],
): boolean {
  const proceeds = amountOf(received, action.coin);
  const isSpent = amountOf(footprint.spent, action.coin) > 0n;
  return isSpent && amount !== null && amount <= proceeds && amount * 10n >= proceeds * 9n;
}
