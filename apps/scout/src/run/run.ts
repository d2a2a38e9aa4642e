import type { Bus } from '@shadowright/bus';
import { DAY } from '@shadowright/core';
import { WalletStarter } from '@shadowright/memory';
import {
  bestFirst,
  findings,
  type Sample,
  type SampleQuery,
  SCOUT_RUN_KEY,
  type ServiceContext,
  type StoredScoutRun,
  sample,
  scoutRuns,
  unwatched,
  watches,
} from '@shadowright/shared';
import pRetry from 'p-retry';
import { screened } from '../streams.ts';
import { describeVerdicts } from '../vetting/vet.ts';
import { EVENT_TYPES } from './event-types.ts';
import { OutOfBudget, SampleClient, SamplingFailed } from './sample-client.ts';
import { Sampler } from './sampler.ts';
import { type Judged, Screening } from './screening.ts';

/** The rest of the budget is kept for screening. */
const SAMPLING_SHARE = 0.4;
/** About as many as that rest can screen. */
const SENDERS_PER_CREDIT = 0.75;
const VERDICT_LIFE_MS = 30 * DAY;

/** One run, from its start or from where it was interrupted. */
export class Run {
  readonly #context: ServiceContext;
  readonly #lease: AbortSignal;
  readonly #samples = new SampleClient((step, query) => this.#ask(step, query));
  readonly #judged: Judged[] = [];
  #stored: StoredScoutRun;

  constructor(context: ServiceContext, stored: StoredScoutRun, lease: AbortSignal) {
    this.#context = context;
    this.#stored = stored;
    this.#lease = lease;
  }

  async carryOut(): Promise<void> {
    try {
      await this.#screen(await this.#sampleSenders());
      await this.#finish('done', '');
    } catch (error) {
      if (error instanceof OutOfBudget) await this.#finish('out-of-budget', 'The budget ran out. ');
      else if (error instanceof SamplingFailed) await this.#note({ state: 'failed', stage: error.message });
      else throw error;
    }
  }

  async #sampleSenders(): Promise<string[]> {
    const { creditBudget } = this.#stored;
    const sampler = new Sampler(EVENT_TYPES, await this.#screenedEarlier());
    const wanted = Math.ceil(creditBudget * SENDERS_PER_CREDIT);
    while (
      sampler.nextWindows().length > 0 &&
      sampler.senders.length < wanted &&
      this.#samples.creditsUsed < creditBudget * SAMPLING_SHARE
    ) {
      const { head, pages } = await this.#samples.senders(sampler.nextWindows());
      sampler.learn(head, pages);
      await this.#note({
        stage: 'Sampling recent events',
        sampled: Math.min(wanted, sampler.senders.length),
      });
    }
    return sampler.senders.slice(0, wanted);
  }

  /** Leaves out this run's own verdicts, so that it makes the same queries when it resumes. */
  async #screenedEarlier(): Promise<Set<string>> {
    const wallets = new Set<string>();
    for await (const { key, value } of this.#context.bus.read(screened)) {
      const age = this.#stored.startedAt - value.byRunAt;
      if (age > 0 && age < VERDICT_LIFE_MS) wallets.add(key);
    }
    return wallets;
  }

  async #screen(senders: string[]): Promise<void> {
    const screening = new Screening(senders);
    for (let query = screening.nextQuery(); query; query = screening.nextQuery()) {
      const judged = screening.learn(query.at, await this.#samples.histories(query.at, query.bookmarks));
      await Promise.all(judged.map((one) => this.#publish(one)));
      this.#judged.push(...judged);
      await this.#note({ stage: query.at === 'times' ? 'Screening by timestamps' : 'Reading transactions' });
    }
  }

  async #publish(judged: Judged): Promise<void> {
    const { bus, clock } = this.#context;
    // A watched wallet is vetted on more of its history than a run buys.
    if (!(await bus.get(watches, judged.wallet))) {
      await bus.put(findings, judged.wallet, { ...judged, source: 'sampled', at: clock.now() });
    }
    await bus.put(screened, judged.wallet, { byRunAt: this.#stored.startedAt });
  }

  async #finish(state: 'done' | 'out-of-budget', preface: string): Promise<void> {
    const { bus } = this.#context;
    for (const wallet of await bestPeople(bus, this.#stored.watch)) {
      // Whoever stopped watching a wallet does not want it back.
      const isDecided = (await bus.get(watches, wallet)) ?? (await bus.get(unwatched, wallet));
      if (!isDecided && !this.#context.forgotten.find(wallet))
        await new WalletStarter(this.#context).watch(wallet);
    }
    const outcome =
      this.#judged.length > 0
        ? `${describeVerdicts(this.#judged)} These counts are for this run alone.`
        : `Nobody new was judged: ${whyNobody(state, this.#stored.sampled)}.`;
    await this.#note({ state, stage: preface + outcome });
  }

  /** Waits for as long as it takes: the observer serves live wallets first, and may be restarting. */
  #ask(step: number, query: SampleQuery): Promise<Sample> {
    const order = { run: this.#stored.id, budget: this.#stored.creditBudget, step, query };
    return pRetry(() => this.#context.bus.ask(sample, order), {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 100,
      maxTimeout: 5000,
      signal: this.#lease,
      onFailedAttempt: ({ error }) => this.#note({ stage: `Waiting for the observer: ${error.message}` }),
    });
  }

  /** Counts never fall, though a resumed run goes through its first steps again. */
  async #note(news: Partial<StoredScoutRun>): Promise<void> {
    this.#lease.throwIfAborted();
    const { sampled, judged, creditsUsed } = this.#stored;
    this.#stored = {
      ...this.#stored,
      ...news,
      sampled: Math.max(sampled, news.sampled ?? 0),
      judged: Math.max(judged, this.#judged.length),
      creditsUsed: Math.max(creditsUsed, this.#samples.creditsUsed),
    };
    await this.#context.bus.put(scoutRuns, SCOUT_RUN_KEY, this.#stored);
  }
}

function whyNobody(state: 'done' | 'out-of-budget', sampled: number): string {
  if (state === 'out-of-budget') return 'a verdict takes more credits';
  if (sampled > 0) return `the gateway did not give the histories of the ${sampled} sampled`;
  return 'recent events have no sender who was not judged in the last 30 days';
}

/** Of all that are known, so that asking again for the best three adds no more. */
async function bestPeople(bus: Bus, count: number): Promise<string[]> {
  const people = (await Array.fromAsync(bus.read(findings), ({ value }) => value)).filter(
    ({ verdict }) => verdict === 'human',
  );
  return people
    .sort(bestFirst)
    .slice(0, count)
    .map(({ wallet }) => wallet);
}
