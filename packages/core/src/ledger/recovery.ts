import type { Draft } from './draft.ts';
import type { Ledger } from './ledger.ts';

/** A time at which the stored data was found to have gone back to an earlier state. */
export interface RecoveryMark {
  cause: 'backup' | 'lost-data';
  at: number;
}

/** Limits, pauses and grants from after that state are unknown, so the owner must look before anything is allowed. */
export function decideRecoveryPause(
  { recoveredAt = 0 }: Ledger,
  mark: RecoveryMark | undefined,
): Draft | undefined {
  return mark && mark.at > recoveredAt
    ? { name: 'paused', cause: mark.cause, recoveredAt: mark.at }
    : undefined;
}
