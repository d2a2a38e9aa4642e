import { type Decision, describeDuration, InputError, IntegrityError, messageOf } from '@shadowright/core';
import type { Progress, ServiceContext } from '@shadowright/shared';
import pRetry from 'p-retry';
import type { Settings } from '../settings.ts';
import { OutageError, OverBudgetError, orThrow, RefusedError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import type { Head, Listing, Since, Source } from '../source/source.ts';
import type { Poller } from './poller.ts';
import { Position } from './position.ts';
import { ProgressNote, type Status } from './progress-note.ts';
import type { Reader } from './reader.ts';

/** After this many failures in a row a wallet shows as halted, though it goes on trying at each poll. */
const MAX_FAILURES = 4;
const LIVE: Status = { phase: 'live', share: 1, problem: null };
const STARTING: Status = { phase: 'backfilling', share: 0, problem: null };

/** What all followers share. */
export interface FollowerDependencies extends Pick<ServiceContext, 'bus' | 'clock' | 'log'> {
  settings: Settings;
  source: Source;
  poller: Poller;
  reader: Reader;
  /** Runs a wallet's look-ups on the bus, a limited number of wallets at a time. */
  admit<T>(task: () => Promise<T>): Promise<T>;
  firstPoll(since: Since): Promise<Listing>;
  onDecision(decision: Decision): void;
}

export interface CaughtUp {
  decisions: number;
  head: Head;
}

/** Follows one wallet: through its history, then from poll to poll. */
export class Follower {
  readonly note: ProgressNote;
  readonly #wallet: string;
  readonly #deps: FollowerDependencies;
  readonly #signal: AbortSignal;
  #status = STARTING;
  #position: Position | undefined;
  #isFailing = false;
  /** In a row, and particular to this wallet. */
  #failures = 0;
  /** Trying again cannot help, so only a restart or a new `watch` does. */
  #hasGivenUp = false;
  #activeAt = Number.NEGATIVE_INFINITY;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #nextCatchUp: Promise<CaughtUp> | undefined;

  constructor(wallet: string, deps: FollowerDependencies, signal: AbortSignal) {
    this.#wallet = wallet;
    this.#deps = deps;
    this.#signal = signal;
    this.note = new ProgressNote(deps.bus, wallet);
  }

  get phase(): Progress['phase'] {
    return this.#status.phase;
  }

  /** Ends when the signal aborts or the wallet halts for good, with nothing left under way. */
  async run(): Promise<void> {
    const { clock, poller, settings, firstPoll } = this.#deps;
    const position = await this.#inTurn(() => this.#resume()).catch(() => undefined);
    let poll = position && firstPoll(position).catch((error: Error) => error);
    while (position && poll) {
      const polled = await poll;
      await this.#inTurn(() => this.#follow(position, polled, { purpose: 'poll' })).catch(() => {});
      // The wait doubles from poll to poll, until it is no shorter than an idle wallet's.
      const soonMs = Math.max(settings.POLL_BURST_MS, clock.now() - this.#activeAt);
      poll = this.#signal.aborted || this.#hasGivenUp ? undefined : poller.next(position, soonMs);
    }
    await this.#lastTurn;
  }

  /** The number of decisions on chain, by a poll that starts after this call. Callers that wait together share one. */
  catchUp(): Promise<CaughtUp> {
    if (this.#position) this.#livePosition();
    this.#nextCatchUp ??= this.#inTurn(async () => {
      this.#nextCatchUp = undefined;
      const { clock, source, settings } = this.#deps;
      const position = this.#livePosition();
      const context: RequestContext = { purpose: 'check', wallet: this.#wallet };
      const askedAt = clock.now();
      const polled = await source.list(position, context);
      await this.#follow(position, polled, context);
      const behindMs = askedAt - polled.head.at;
      if (behindMs <= settings.MAX_HEAD_AGE_MS) return { decisions: position.seq, head: polled.head };
      throw new Error(
        `The gateway is ${describeDuration(behindMs)} behind, so it may not know every decision.`,
      );
    });
    return this.#nextCatchUp;
  }

  #livePosition(): Position {
    const { phase, problem } = this.#status;
    if (this.#position && phase === 'live') return this.#position;
    throw new Error(
      problem ? `The wallet is halted. ${problem}` : "The wallet's history is still being read.",
    );
  }

  #resume(): Promise<Position> {
    const { bus, settings, admit, onDecision } = this.#deps;
    const options = { bus, wallet: this.#wallet, acceptsGaps: settings.ACCEPT_HISTORY_GAPS, onDecision };
    const attempt = async (): Promise<Position> => {
      await this.note.load();
      const position = await Position.resume(options, this.note.noted);
      this.#position = position;
      await this.#become(this.note.noted?.phase === 'live' ? LIVE : STARTING);
      return position;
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

  async #follow(position: Position, poll: Listing | Error, context: RequestContext): Promise<void> {
    if (this.#hasGivenUp || this.#signal.aborted) throw new Error('The wallet is no longer followed.');
    const { clock, reader } = this.#deps;
    const [wasLive, seqBefore] = [this.phase === 'live', position.seq];
    try {
      const polled = orThrow(poll);
      const hasNoHistory = polled.transactions.length === 0 && !polled.next;
      const keptUp =
        (wasLive || hasNoHistory) && (await reader.keepUp(position, polled, context, this.#signal));
      if (!keptUp) await this.#replay(position, polled);
      if (wasLive && position.seq > seqBefore) this.#activeAt = clock.now();
      this.#failures = 0;
      this.#isFailing = false;
      await this.#become(LIVE);
    } catch (error) {
      // A gateway that is down or refuses is not the wallet's trouble: the credits note tells of it once for all.
      const isGeneral = error instanceof RefusedError || (error === poll && error instanceof OutageError);
      if (!this.#isFailing) this.#activeAt = clock.now();
      this.#isFailing = true;
      if (!isGeneral) await this.#fail(error);
      throw error;
    }
  }

  async #replay(position: Position, polled: Listing): Promise<void> {
    if (this.phase === 'live') await this.#become(STARTING);
    for await (const share of this.#deps.reader.replay(position, polled, this.#signal)) {
      this.#failures = 0;
      await this.#become({ ...STARTING, share });
    }
  }

  async #fail(error: unknown): Promise<void> {
    if (this.#signal.aborted) return;
    const { log } = this.#deps;
    this.#failures += 1;
    const problem = messageOf(error);
    this.#hasGivenUp = error instanceof InputError || error instanceof IntegrityError;
    const halts = error instanceof OverBudgetError ? this.phase !== 'live' : this.#failures >= MAX_FAILURES;
    const halted = this.#hasGivenUp || halts;
    if (problem !== this.#status.problem) log[halted ? 'error' : 'warn']({ wallet: this.#wallet }, problem);
    const status: Status = halted ? { ...this.#status, phase: 'halted', problem } : this.#status;
    await this.#become(status).catch((error) => log.error({ wallet: this.#wallet }, messageOf(error)));
  }

  #become(status: Status): Promise<void> {
    this.#signal.throwIfAborted();
    this.#status = status;
    return this.note.write(status, this.#position);
  }

  /** One thing at a time moves the position. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(task);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}
