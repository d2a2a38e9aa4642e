import type { Activity } from '../../activity.ts';

/** What the rules about a transaction's footprint and arguments look at. */
export interface Comparison {
  now: number;
  activity: Activity;
  /** The owner's latest transactions of the same action, oldest first. */
  precedents: readonly (Activity & { at: number })[];
  /** Package versions that the owner has called in any action. */
  ownersPackages?: readonly string[];
}

/** A stake is the same call whether Sui delivers it to the sender or returns it. */
export function functionOf(call: string): string {
  return call.replace(/^(0x0+3::sui_system::\w+)_non_entry$/, '$1');
}
