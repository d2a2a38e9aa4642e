import { type Decision, describeDuration, InputError, IntegrityError, messageOf } from '@shadowright/core';
import type { Progress, ServiceContext } from '@shadowright/shared';
import pRetry from 'p-retry';
import type { Listing, Listings, Since } from '../chain/listings.ts';
import type { Errand } from '../gateway/errand.ts';
import { OutageError, OverBudgetError, RefusedError } from '../gateway/errors.ts';
import { orThrow } from '../gateway/reply.ts';
import type { Settings } from '../settings.ts';
import type { Poller } from './poller.ts';
import { ProgressNote, type Standing } from './progress-note.ts';
import type { Reader } from './reader.ts';
import { Trail } from './trail.ts';

/** After this many failures in a row a wallet shows as halted, though it goes on trying at each poll. */
const MAX_FAILURES = 4;
const LIVE: Standing = { phase: 'live', share: 1, problem: null };
const STARTING: Standing = { phase: 'backfilling', share: 0, problem: null };

/** What all followers share. */
export interface Surroundings extends Pick<ServiceContext, 'bus' | 'clock' | 'log'> {
  settings: Settings;
  listings: Listings;
  poller: Poller;
  reader: Reader;
  /** Runs a wallet's look-ups on the bus, a limited number of wallets at a time. */
  admit<T>(task: () => Promise<T>): Promise<T>;
  firstPoll(since: Since): Promise<Listing>;
  onDecision(decision: Decision): void;
}

/** Follows one wallet: through its history, then from poll to poll. */
export class Follower {
  readonly note: ProgressNote;
  readonly #wallet: string;
  readonly #around: Surroundings;
  readonly #signal: AbortSignal;
  #standing = STARTING;
  #trail: Trail | undefined;
  #isFailing = false;
  /** In a row, and particular to this wallet. */
  #failures = 0;
  /** Trying again cannot help, so only a restart or a new `watch` does. */
  #hasGivenUp = false;
  #stirredAt = Number.NEGATIVE_INFINITY;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #nextCatchUp: Promise<number> | undefined;

  constructor(wallet: string, around: Surroundings, signal: AbortSignal) {
    this.#wallet = wallet;
    this.#around = around;
    this.#signal = signal;
    this.note = new ProgressNote(around.bus, wallet);
  }

  get phase(): Progress['phase'] {
    return this.#standing.phase;
  }

  /** Ends when the signal aborts or the wallet halts for good, with nothing left under way. */
  async run(): Promise<void> {
    const { clock, poller, settings, firstPoll } = this.#around;
    const trail = await this.#inTurn(() => this.#resume()).catch(() => undefined);
    let poll = trail && firstPoll(trail).catch((error: Error) => error);
    while (trail && poll) {
      const polled = await poll;
      await this.#inTurn(() => this.#follow(trail, polled, { purpose: 'poll' })).catch(() => {});
      // The wait doubles from poll to poll, until it is no shorter than an idle wallet's.
      const soonMs = Math.max(settings.POLL_BURST_MS, clock.now() - this.#stirredAt);
      poll = this.#signal.aborted || this.#hasGivenUp ? undefined : poller.next(trail, soonMs);
    }
    await this.#lastTurn;
  }

  /** The number of decisions on chain, by a poll that starts after this call. Callers that wait together share one. */
  catchUp(): Promise<number> {
    if (this.#trail) this.#liveTrail();
    this.#nextCatchUp ??= this.#inTurn(async () => {
      this.#nextCatchUp = undefined;
      const { clock, listings, settings } = this.#around;
      const trail = this.#liveTrail();
      const errand: Errand = { purpose: 'check', wallet: this.#wallet };
      const askedAt = clock.now();
      const polled = await listings.digests(trail, null, errand);
      await this.#follow(trail, polled, errand);
      const behindMs = askedAt - polled.head.at;
      if (behindMs <= settings.MAX_HEAD_AGE_MS) return trail.seq;
      throw new Error(
        `The gateway is ${describeDuration(behindMs)} behind, so it may not know every decision.`,
      );
    });
    return this.#nextCatchUp;
  }

  #liveTrail(): Trail {
    const { phase, problem } = this.#standing;
    if (this.#trail && phase === 'live') return this.#trail;
    throw new Error(
      problem ? `The wallet is halted. ${problem}` : "The wallet's history is still being read.",
    );
  }

  #resume(): Promise<Trail> {
    const { bus, settings, admit, onDecision } = this.#around;
    const options = { bus, wallet: this.#wallet, acceptsGaps: settings.ACCEPT_HISTORY_GAPS, onDecision };
    const attempt = async (): Promise<Trail> => {
      await this.note.load();
      const trail = await Trail.resume(options, this.note.noted);
      this.#trail = trail;
      await this.#become(this.note.noted?.phase === 'live' ? LIVE : STARTING);
      return trail;
    };
    return pRetry(() => admit(attempt), {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 100,
      maxTimeout: 30_000,
      signal: this.#signal,
      onFailedAttempt: ({ error }) => this.#fail(error),
      shouldRetry: () => !this.#hasGivenUp,
    });
  }

  async #follow(trail: Trail, poll: Listing | Error, errand: Errand): Promise<void> {
    if (this.#hasGivenUp || this.#signal.aborted) throw new Error('The wallet is no longer followed.');
    const { clock, reader } = this.#around;
    const [wasLive, seqBefore] = [this.phase === 'live', trail.seq];
    try {
      const polled = orThrow(poll);
      const hasNoHistory = polled.nodes.length === 0 && !polled.pageInfo.hasNextPage;
      const keptUp = (wasLive || hasNoHistory) && (await reader.keepUp(trail, polled, errand, this.#signal));
      if (!keptUp) await this.#replay(trail, polled);
      if (wasLive && trail.seq > seqBefore) this.#stirredAt = clock.now();
      this.#failures = 0;
      this.#isFailing = false;
      await this.#become(LIVE);
    } catch (error) {
      // A gateway that is down or refuses is not the wallet's trouble: the credits note tells of it once for all.
      const isGeneral = error instanceof RefusedError || (error === poll && error instanceof OutageError);
      if (!this.#isFailing) this.#stirredAt = clock.now();
      this.#isFailing = true;
      if (!isGeneral) await this.#fail(error);
      throw error;
    }
  }

  async #replay(trail: Trail, polled: Listing): Promise<void> {
    if (this.phase === 'live') await this.#become(STARTING);
    for await (const share of this.#around.reader.replay(trail, polled, this.#signal)) {
      this.#failures = 0;
      await this.#become({ ...STARTING, share });
    }
  }

  async #fail(error: unknown): Promise<void> {
    if (this.#signal.aborted) return;
    const { log } = this.#around;
    this.#failures += 1;
    const problem = messageOf(error);
    this.#hasGivenUp = error instanceof InputError || error instanceof IntegrityError;
    const halts = error instanceof OverBudgetError ? this.phase !== 'live' : this.#failures >= MAX_FAILURES;
    const halted = this.#hasGivenUp || halts;
    if (problem !== this.#standing.problem) log[halted ? 'error' : 'warn']({ wallet: this.#wallet }, problem);
    const standing: Standing = halted ? { ...this.#standing, phase: 'halted', problem } : this.#standing;
    await this.#become(standing).catch((error) => log.error({ wallet: this.#wallet }, messageOf(error)));
  }

  #become(standing: Standing): Promise<void> {
    this.#signal.throwIfAborted();
    this.#standing = standing;
    return this.note.write(standing, this.#trail);
  }

  /** One thing at a time moves the trail. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(task);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}
