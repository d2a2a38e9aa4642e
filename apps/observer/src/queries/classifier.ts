import { type Activity, sameAction } from '@shadowright/core';
import { classify, type Execution, formerReading } from '@shadowright/sui';
import type { WasStored } from '../stored/former-actions.ts';
import type { Packages } from './packages.ts';

export type Classification =
  | { skip: string }
  | {
      activity: Activity;
      /** What version 0.1 made of the transaction, where that differs. */
      former?: Activity;
    };

/** Classifies a transaction with the chain's answers about its packages, in the words of its sender's history. */
export class Classifier {
  readonly #packages: Packages;
  readonly #wasStored: WasStored | undefined;

  constructor(packages: Packages, wasStored?: WasStored) {
    this.#packages = packages;
    this.#wasStored = wasStored;
  }

  /**
   * Licences, precedents and chores all go by the action. A wallet that repeats what an earlier version stored under
   * another action therefore keeps that one, or the better reading would be a miss.
   */
  async classify(execution: Execution): Promise<Classification> {
    const originals = await this.#packages.originalsFor(execution);
    const result = classify(execution, originals);
    if ('skip' in result) return result;
    const { activity } = result;
    const former = { ...activity, ...formerReading(execution, originals) };
    if (sameAction(former.action, activity.action) && former.amount === activity.amount) return result;
    return { activity: (await this.#wasStored?.(execution.sender, former)) ? former : activity, former };
  }
}
