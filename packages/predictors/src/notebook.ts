import { type Action, type Experience, HOUR, sameAction } from '@shadowright/core';

const PAGES = 200;

/** One decision of the owner's. Equal actions in a notebook are one object, so `===` compares them. */
export interface Page {
  seq: number;
  at: number;
  action: Action;
  previous: Action | undefined;
  afterBreak: boolean;
  /** What was wrongly predicted for it. */
  mistaken: Action | undefined;
}

/** A learner's own copy of the latest memories. An agent's act is only ever `last`, and gets no page. */
export class Notebook {
  /** Newest first. */
  readonly pages: Page[] = [];
  last: Pick<Experience, 'seq' | 'at' | 'action' | 'byAgent'> | undefined;

  write({ seq, at, action: given, byAgent, call, hit }: Experience): void {
    const { last, pages } = this;
    const action = this.#shared(given);
    if (!byAgent) {
      const afterBreak = last !== undefined && at - last.at > HOUR;
      const mistaken = call && !hit ? this.#shared(call.action) : undefined;
      pages.unshift({ seq, at, action, previous: last?.action, afterBreak, mistaken });
      if (pages.length > PAGES) pages.pop();
    }
    this.last = { seq, at, action, byAgent };
  }

  #shared(action: Action): Action {
    for (const page of this.pages) {
      if (sameAction(page.action, action)) return page.action;
      if (page.previous && sameAction(page.previous, action)) return page.previous;
    }
    return action;
  }
}
