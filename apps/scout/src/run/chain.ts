import type { Bookmark, EventPage, EventWindow, HistoryPage, Look, Sample, Sight } from '@shadowright/shared';

export class OutOfBudget extends Error {}
/** The observer gave up on a request. */
export class SamplingFailed extends Error {}

/**
 * The chain as one run sees it, through the observer. Looks are numbered, and the observer keeps what it paid for.
 * So a run resumes by starting again: it makes the same looks, and pays only from where it had got to.
 */
export class Chain {
  readonly #ask: (step: number, look: Look) => Promise<Sample>;
  #step = 0;
  creditsUsed = 0;

  constructor(ask: (step: number, look: Look) => Promise<Sample>) {
    this.#ask = ask;
  }

  senders(windows: EventWindow[]): Promise<{ head: number; pages: (EventPage | null)[] }> {
    return this.#see('senders', { at: 'senders', windows });
  }

  async histories(at: 'times' | 'decisions', bookmarks: Bookmark[]): Promise<(HistoryPage | null)[]> {
    return (await this.#see('histories', { at, bookmarks })).pages;
  }

  async #see<Outcome extends Sight['outcome']>(
    expected: Outcome,
    look: Look,
  ): Promise<Sight & { outcome: Outcome }> {
    this.#step += 1;
    const ask = (): Promise<Sample> => this.#ask(this.#step, look);
    const first = await ask();
    // One failure may be bad luck. The observer has already retried what it could, so a second ends the run.
    const { sight, creditsUsed } = first.sight.outcome === 'failed' ? await ask() : first;
    this.creditsUsed = creditsUsed;
    if (sight.outcome === expected) return sight as Sight & { outcome: Outcome };
    throw sight.outcome === 'failed' ? new SamplingFailed(sight.reason) : new OutOfBudget();
  }
}
