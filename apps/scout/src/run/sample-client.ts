import type {
  Bookmark,
  EventPage,
  EventWindow,
  HistoryPage,
  Sample,
  SampleQuery,
  SampleResult,
} from '@shadowright/shared';

export class OutOfBudget extends Error {}
/** The observer gave up on a request. */
export class SamplingFailed extends Error {}

/**
 * Asks the observer for one run's samples. The observer stores each answer under the query's number, so an
 * interrupted run can start again from the top: the queries that it repeats cost nothing.
 */
export class SampleClient {
  readonly #ask: (step: number, query: SampleQuery) => Promise<Sample>;
  #step = 0;
  creditsUsed = 0;

  constructor(ask: (step: number, query: SampleQuery) => Promise<Sample>) {
    this.#ask = ask;
  }

  senders(windows: EventWindow[]): Promise<{ head: number; pages: (EventPage | null)[] }> {
    return this.#sample('senders', { at: 'senders', windows });
  }

  async histories(at: 'times' | 'decisions', bookmarks: Bookmark[]): Promise<(HistoryPage | null)[]> {
    return (await this.#sample('histories', { at, bookmarks })).pages;
  }

  async #sample<Outcome extends SampleResult['outcome']>(
    expected: Outcome,
    query: SampleQuery,
  ): Promise<SampleResult & { outcome: Outcome }> {
    this.#step += 1;
    const ask = (): Promise<Sample> => this.#ask(this.#step, query);
    const first = await ask();
    // One failure may be bad luck. The observer has already retried what it could, so a second ends the run.
    const { sight: result, creditsUsed } = first.sight.outcome === 'failed' ? await ask() : first;
    this.creditsUsed = creditsUsed;
    if (result.outcome === expected) return result as SampleResult & { outcome: Outcome };
    throw result.outcome === 'failed' ? new SamplingFailed(result.reason) : new OutOfBudget();
  }
}
