import { describeDuration, InputError, IntegrityError, messageOf } from '@shadowright/core';
import type { Clock, Progress, ServiceContext } from '@shadowright/shared';
import pRetry from 'p-retry';
import { OutageError, OverBudgetError, orThrow, RefusedError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import type { Head, Listing, Since, Source } from '../source/source.ts';
import type { PollSchedule } from './poll-schedule.ts';
import { Position, type PositionDependencies } from './position.ts';
import { LIVE, ProgressNote, type Status } from './progress-note.ts';
import type { Reader } from './reader.ts';
import type { SealWatch } from './seal-watch.ts';

/** After this many failures in a row a wallet shows as halted, though it goes on trying at each poll. */
const MAX_FAILURES = 4;
const STARTING: Status = { phase: 'backfilling', share: 0, problem: null };

/** What all followers share. */
export interface FollowerDependencies extends Pick<ServiceContext, 'clock' | 'log'>, PositionDependencies {
  steady: Pick<Clock, 'now'>;
  source: Source;
  schedule: PollSchedule<Position>;
  reader: Reader;
  seals: Pick<SealWatch, 'forget'>;
  firstPoll(since: Since): Promise<Listing>;
  onActed(wallet: string, checkpoint: number): void;
  onUnwatched(wallet: string): void;
}

export interface CaughtUp {
  decisions: number;
  head: Head;
  problem?: string;
}

/** Does the work for one wallet, a piece at a time: its history, each poll's news, and catching up for a check. */
export class Follower {
  readonly note: ProgressNote;
  position: Position | undefined;
  readonly #wallet: string;
  readonly #deps: FollowerDependencies;
  readonly #stop = new AbortController();
  #status: Status;
  #hasBeenLive = false;
  #isFailing = false;
  /** In a row, and particular to this wallet. */
  #failures = 0;
  /** Trying again cannot help, so only a restart or a new `watch` does. */
  #hasGivenUp = false;
  #openTurns = 0;
  #lastTurn: Promise<unknown> = Promise.resolve();
  /** By caller, since each pays for its own. */
  readonly #nextCatchUps = new Map<string | undefined, Promise<CaughtUp>>();

  /** With the position of a wallet that was idle, it needs no `start`. */
  constructor(wallet: string, deps: FollowerDependencies, idle?: Position) {
    this.#wallet = wallet;
    this.#deps = deps;
    this.#status = idle ? LIVE : STARTING;
    this.position = idle;
    this.note = new ProgressNote(deps.bus, wallet, idle);
  }

  get phase(): Progress['phase'] {
    return this.#status.phase;
  }

  /** True if its position says all that there is to know. */
  get isIdle(): boolean {
    return this.#openTurns === 0 && this.phase === 'live' && !this.#isFailing;
  }

  /** After `previous`, finds where the wallet left off, reads what is new, and puts it on the schedule. */
  async start(previous: Promise<void> | undefined): Promise<void> {
    const { steady, schedule, firstPoll } = this.#deps;
    const position = await this.#inTurn(() => Promise.resolve(previous).then(() => this.#resume())).catch(
      () => undefined,
    );
    if (!position) return;
    const polledAt = steady.now();
    if (await this.follow(await firstPoll(position).catch((error: Error) => error)))
      schedule.add(position, polledAt);
    else schedule.remove(position);
  }

  /** Publishes what a poll found. False if the wallet is to be polled no more. */
  async follow(polled: Listing | Error): Promise<boolean> {
    await this.#inTurn(() => this.#follow(polled, { purpose: 'poll' })).catch(() => {});
    return !this.#hasGivenUp && !this.#stop.signal.aborted;
  }

  /** Resolves once nothing is under way. */
  async stop(): Promise<void> {
    this.#stop.abort(new Error('The wallet is no longer followed here.'));
    if (this.position) this.#deps.schedule.remove(this.position);
    await this.#lastTurn;
  }

  /** The number of decisions on chain, by a poll that starts after this call. A caller's calls that wait together share one. */
  async catchUp(caller: string | undefined): Promise<CaughtUp> {
    // A wallet that has only fallen a few pages behind is worth waiting for. A whole history is not.
    if (this.position && !this.#hasBeenLive) this.#livePosition();
    const shared = this.#nextCatchUps.get(caller) ?? this.#inTurn(() => this.#catchUp(caller));
    this.#nextCatchUps.set(caller, shared);
    return shared;
  }

  async #catchUp(caller: string | undefined): Promise<CaughtUp> {
    this.#nextCatchUps.delete(caller);
    const { clock, source, settings } = this.#deps;
    const position = this.#livePosition();
    const context: RequestContext = { purpose: 'check', wallet: this.#wallet, caller };
    const askedAt = clock.now();
    const polled = await source.list(position, context);
    await this.#follow(polled, context);
    const behindMs = askedAt - polled.head.at;
    const read = { decisions: position.seq, head: polled.head };
    if (behindMs <= settings.MAX_HEAD_AGE_MS) return read;
    return {
      ...read,
      problem: `The gateway is ${describeDuration(behindMs)} behind, so it may not know every decision.`,
    };
  }

  #livePosition(): Position {
    const { phase, problem } = this.#status;
    if (this.position && phase === 'live') return this.position;
    throw new Error(
      problem ? `The wallet is halted. ${problem}` : "The wallet's history is still being read.",
    );
  }

  #resume(): Promise<Position> {
    const attempt = async (): Promise<Position> => {
      this.#deps.seals.forget(this.#wallet);
      await this.note.load();
      await this.#deps.allowances.recover(this.#wallet);
      const position = await Position.resume(this.#wallet, this.#deps, this.note.noted);
      this.position = position;
      await this.#become(this.note.noted?.phase === 'live' ? LIVE : STARTING);
      return position;
    };
    return pRetry(attempt, {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 100,
      maxTimeout: 30_000,
      signal: this.#stop.signal,
      onFailedAttempt: ({ error }) => this.#fail(error),
      shouldRetry: () => !this.#hasGivenUp,
    });
  }

  async #follow(poll: Listing | Error, context: RequestContext): Promise<void> {
    const { position } = this;
    const { signal } = this.#stop;
    if (!position || this.#hasGivenUp || signal.aborted) throw new Error('The wallet is no longer followed.');
    const { schedule, reader, onActed } = this.#deps;
    const [wasLive, seqBefore] = [this.phase === 'live', position.seq];
    try {
      const polled = orThrow(poll);
      const hasNoHistory = polled.transactions.length === 0 && !polled.next;
      const keptUp = (wasLive || hasNoHistory) && (await reader.keepUp(position, polled, context, signal));
      if (!keptUp) await this.#replay(position, polled);
      const hasActed = wasLive && position.seq > seqBefore;
      if (hasActed) onActed(this.#wallet, polled.transactions.at(-1)?.checkpoint ?? 0);
      // One act is often followed by more, so poll again soon, unless a stream will report them.
      if (hasActed && !schedule.isStreamed) schedule.burst(position);
      else if (schedule.isStreamed && context.purpose === 'poll') schedule.endBurst(position);
      await this.#become(LIVE);
      this.#failures = 0;
      this.#isFailing = false;
    } catch (error) {
      // A gateway that is down or refuses is not the wallet's trouble: the credits note tells of it once for all.
      const isGeneral = error instanceof RefusedError || (error === poll && error instanceof OutageError);
      if (!this.#isFailing && !signal.aborted) schedule.burst(position);
      this.#isFailing = true;
      if (!isGeneral) await this.#fail(error);
      throw error;
    }
  }

  async #replay(position: Position, polled: Listing): Promise<void> {
    this.#hasBeenLive ||= this.phase === 'live';
    if (this.phase === 'live') await this.#become(STARTING);
    for await (const share of this.#deps.reader.replay(position, polled, this.#stop.signal)) {
      this.#failures = 0;
      await this.#become({ ...STARTING, share });
    }
  }

  async #fail(error: unknown): Promise<void> {
    if (this.#stop.signal.aborted) return;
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
    this.#stop.signal.throwIfAborted();
    this.#status = status;
    return this.note.write(status, this.position);
  }

  /** One thing at a time moves the position. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.#openTurns += 1;
    const turn = this.#lastTurn.then(task).finally(() => {
      this.#openTurns -= 1;
    });
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}
