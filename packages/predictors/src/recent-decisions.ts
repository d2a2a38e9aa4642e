import { type Action, type Experience, HOUR, sameAction } from '@shadowright/core';

const KEPT = 200;

/** One decision of the owner's. Equal actions are one object, so `===` compares them. */
export interface RecentDecision {
  seq: number;
  at: number;
  action: Action;
  previous: Action | undefined;
  afterBreak: boolean;
  /** What was wrongly predicted for it. */
  mistaken: Action | undefined;
}

/** A learner's own copy of the latest memories. An agent's act is only ever `last`, and is not in the list. */
export class RecentDecisions {
  /** Newest first. */
  readonly decisions: RecentDecision[] = [];
  last: Pick<Experience, 'seq' | 'at' | 'action' | 'byAgent'> | undefined;

  add({ seq, at, action: given, byAgent, call, hit }: Experience): void {
    const { last, decisions } = this;
    const action = this.#shared(given);
    if (!byAgent) {
      const afterBreak = last !== undefined && at - last.at > HOUR;
      const mistaken = call && !hit ? this.#shared(call.action) : undefined;
      decisions.unshift({ seq, at, action, previous: last?.action, afterBreak, mistaken });
      if (decisions.length > KEPT) decisions.pop();
    }
    this.last = { seq, at, action, byAgent };
  }

  #shared(action: Action): Action {
    for (const decision of this.decisions) {
      if (sameAction(decision.action, action)) return decision.action;
      if (decision.previous && sameAction(decision.previous, action)) return decision.previous;
    }
    return action;
  }
}
