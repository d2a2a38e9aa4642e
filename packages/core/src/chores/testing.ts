import type { Activity } from '../activity.ts';
import { TestWallet } from '../check/testing.ts';
import { decideOnTime } from '../ledger/decide.ts';
import type { Draft } from '../ledger/draft.ts';
import { DAY } from '../primitives.ts';
import { UTC } from './calendar/time-zone.ts';
import { type Chore, choresOf } from './chores.ts';
import { learnSteps } from './finding/learned-steps.ts';
import { type TermsChanges, withChanges } from './hand-over/changes.ts';
import { decideHandOver } from './hand-over/commands.ts';
import { proposeTerms } from './hand-over/propose.ts';
import type { Terms } from './hand-over/terms.ts';

/** A wallet with one chore, and what its owner can do with it. */
export class ChoreWallet extends TestWallet {
  /** The owner has done these rounds, and the next is due now. */
  static after(rounds: number, days: number, steps: (round: number) => Activity[]): ChoreWallet {
    const wallet = new ChoreWallet();
    for (let round = 0; round < rounds; round++) wallet.byHand(...steps(round)).wait(days * DAY);
    return wallet;
  }

  byHand(...steps: Activity[]): this {
    for (const step of steps) this.did(step);
    return this;
  }

  /** Time passes, and the upkeep runs. */
  override wait(ms: number): this {
    super.wait(ms);
    for (let due = decideOnTime(this.state, this.now); due; due = decideOnTime(this.state, this.now))
      this.write(due);
    return this;
  }

  get chore(): Chore {
    return choresOf(this.state, this.now)[0] as Chore;
  }

  proposed(): Terms {
    const { chore, state, now } = this;
    const learned = chore.found ? learnSteps(state.chores, chore.found, (seq) => this.memories[seq - 1]) : [];
    return proposeTerms(chore, { state, now, learned, timeZone: UTC });
  }

  handOver(changes: TermsChanges = {}): this {
    const proposed = this.proposed();
    const terms = withChanges(proposed, changes, this.now);
    return this.write(decideHandOver(this.state, this.chore, { proposed, terms }, this.now));
  }

  owner(decide: (chore: Chore, now: number) => Draft | undefined): this {
    return this.write(...[decide(this.chore, this.now) ?? []].flat());
  }

  /** The chore events since this was last asked, without their prefix. */
  news(): string {
    const names = this.events.splice(0).filter((name) => name.startsWith('chore-') && name !== 'chore-step');
    return names.join(' ').replaceAll('chore-', '');
  }
}
