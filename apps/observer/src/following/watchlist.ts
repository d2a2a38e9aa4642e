import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@shadowright/core';
import { type Progress, type Watch, watches } from '@shadowright/shared';
import type { Listing } from '../source/source.ts';
import { type CaughtUp, Follower, type FollowerDependencies } from './follower.ts';
import type { Position } from './position.ts';

/** Wallets start a few at a time, so that a long list takes no more memory than a short one. */
const STARTING_AT_ONCE = 300;
/** One that takes longer than this to start, for its long history, makes room for the next. */
const LONGEST_START_MS = 10_000;

/** The watched wallets. One with work in hand or a problem has a follower; an idle one is only its position. */
export class Watchlist {
  readonly #deps: FollowerDependencies;
  readonly #wallets = new Map<string, Follower | Position>();
  readonly #waiting = new Set<string>();
  /** A wallet starts again only once its last follower has ended. */
  readonly #ending = new Map<string, Promise<void>>();
  #starting = 0;

  constructor(deps: FollowerDependencies) {
    this.#deps = deps;
  }

  get size(): number {
    return this.#wallets.size + this.#waiting.size;
  }

  has(wallet: string): boolean {
    return this.#wallets.has(wallet) || this.#waiting.has(wallet);
  }

  /** Undefined until the wallet has started. */
  positionOf(wallet: string): Position | undefined {
    const followed = this.#wallets.get(wallet);
    return followed instanceof Follower ? followed.position : followed;
  }

  countByPhase(): Record<Progress['phase'], number> {
    const counts = { backfilling: this.#waiting.size, live: 0, halted: 0 };
    for (const followed of this.#wallets.values())
      counts[followed instanceof Follower ? followed.phase : 'live'] += 1;
    return counts;
  }

  /** Resolves once it knows the wallets that are watched now. */
  start(signal: AbortSignal): Promise<void> {
    const onChange = (wallet: string, watch: Watch | undefined): void => {
      // The address in the note is kept, since a key is a slice that holds on to its whole subject.
      if (!signal.aborted) watch ? this.#watch(watch.wallet) : this.#unwatch(wallet);
    };
    return this.#deps.bus.mirror(watches, onChange, signal);
  }

  async stop(): Promise<void> {
    this.#waiting.clear();
    for (const [wallet, followed] of this.#wallets) if (followed instanceof Follower) this.#end(wallet);
    this.#wallets.clear();
    await Promise.all(this.#ending.values());
  }

  /** False if the wallet is to be polled no more. */
  async follow(position: Position, polled: Listing | Error): Promise<boolean> {
    const { wallet } = position;
    if (this.positionOf(wallet) !== position) return false;
    const goesOn = await this.#withFollower(wallet, (follower) => follower.follow(polled));
    return goesOn && this.positionOf(wallet) === position;
  }

  async catchUp(wallet: string, caller: string | undefined): Promise<CaughtUp> {
    if (!this.has(wallet)) throw new Error('The wallet is not watched.');
    // Whoever waits for an answer goes before the wallets that are still to start.
    if (this.#waiting.has(wallet)) void this.#start(wallet);
    return this.#withFollower(wallet, (follower) => follower.catchUp(caller));
  }

  /** Watching a halted wallet again is how an operator says that the cause is mended. */
  #watch(wallet: string): void {
    const followed = this.#wallets.get(wallet);
    if (followed && !(followed instanceof Follower && followed.phase === 'halted')) return;
    this.#end(wallet);
    this.#waiting.add(wallet);
    this.#startWaiting();
  }

  #unwatch(wallet: string): void {
    this.#end(wallet, (follower) => {
      this.#deps.onUnwatched(wallet);
      return follower.note.remove();
    });
  }

  #startWaiting(): void {
    for (const wallet of this.#waiting) {
      if (this.#starting >= STARTING_AT_ONCE) return;
      void this.#start(wallet);
    }
  }

  async #start(wallet: string): Promise<void> {
    this.#waiting.delete(wallet);
    this.#wallets.set(wallet, new Follower(wallet, this.#deps));
    this.#starting += 1;
    const started = this.#withFollower(wallet, (follower) => follower.start(this.#ending.get(wallet)));
    const timer = new AbortController();
    await Promise.race([started, sleep(LONGEST_START_MS, undefined, { signal: timer.signal })]);
    timer.abort();
    this.#starting -= 1;
    this.#startWaiting();
  }

  async #withFollower<T>(wallet: string, work: (follower: Follower) => Promise<T>): Promise<T> {
    const follower = this.#followerOf(wallet);
    this.#wallets.set(wallet, follower);
    try {
      return await work(follower);
    } finally {
      if (follower.isIdle && follower.position && this.#wallets.get(wallet) === follower)
        this.#wallets.set(wallet, follower.position);
    }
  }

  #followerOf(wallet: string): Follower {
    const followed = this.#wallets.get(wallet);
    return followed instanceof Follower ? followed : new Follower(wallet, this.#deps, followed);
  }

  #end(wallet: string, afterwards?: (follower: Follower) => Promise<void>): void {
    if (!this.has(wallet)) return;
    const follower = this.#followerOf(wallet);
    this.#wallets.delete(wallet);
    this.#waiting.delete(wallet);
    const ending: Promise<void> = Promise.all([this.#ending.get(wallet), follower.stop()])
      .then(() => afterwards?.(follower))
      .catch((error) => this.#deps.log.error({ wallet }, messageOf(error)))
      .finally(() => this.#ending.get(wallet) === ending && this.#ending.delete(wallet));
    this.#ending.set(wallet, ending);
  }
}
