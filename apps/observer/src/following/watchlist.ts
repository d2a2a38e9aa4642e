import { messageOf } from '@shadowright/core';
import { type Progress, watches } from '@shadowright/shared';
import { type CaughtUp, Follower, type FollowerDependencies } from './follower.ts';

interface Followed {
  follower: Follower;
  stop: AbortController;
}

/** Keeps one follower for each watched wallet. */
export class Watchlist {
  readonly #deps: FollowerDependencies;
  readonly #followed = new Map<string, Followed>();
  /** A wallet's next follower starts only when the one before has ended. */
  readonly #runs = new Map<string, Promise<void>>();

  constructor(deps: FollowerDependencies) {
    this.#deps = deps;
  }

  get size(): number {
    return this.#followed.size;
  }

  has(wallet: string): boolean {
    return this.#followed.has(wallet);
  }

  census(): Record<Progress['phase'], number> {
    const counts = { backfilling: 0, live: 0, halted: 0 };
    for (const { follower } of this.#followed.values()) counts[follower.phase] += 1;
    return counts;
  }

  /** Resolves once the wallets that are watched now have their followers. */
  start(signal: AbortSignal): Promise<void> {
    const onChange = (wallet: string, watch: object | undefined): void => {
      if (!signal.aborted) watch ? this.#watch(wallet) : this.#unwatch(wallet);
    };
    return this.#deps.bus.mirror(watches, onChange, signal);
  }

  async stop(): Promise<void> {
    for (const wallet of this.#followed.keys()) this.#stop(wallet);
    await Promise.all(this.#runs.values());
  }

  async catchUp(wallet: string): Promise<CaughtUp> {
    const followed = this.#followed.get(wallet);
    if (!followed) throw new Error('The wallet is not watched.');
    return followed.follower.catchUp();
  }

  /** Watching a halted wallet again is how an operator says that the cause is mended. */
  #watch(wallet: string): void {
    const before = this.#followed.get(wallet);
    if (before && before.follower.phase !== 'halted') return;
    this.#stop(wallet);
    const stop = new AbortController();
    const follower = new Follower(wallet, this.#deps, stop.signal);
    this.#followed.set(wallet, { follower, stop });
    this.#enqueue(wallet, () => follower.run());
  }

  #unwatch(wallet: string): void {
    const follower = this.#stop(wallet);
    if (follower) this.#enqueue(wallet, () => follower.note.remove());
  }

  #stop(wallet: string): Follower | undefined {
    const followed = this.#followed.get(wallet);
    if (!followed) return undefined;
    followed.stop.abort(new Error('The wallet is no longer followed here.'));
    this.#deps.poller.forget(wallet);
    this.#followed.delete(wallet);
    return followed.follower;
  }

  #enqueue(wallet: string, task: () => Promise<void>): void {
    const run: Promise<void> = (this.#runs.get(wallet) ?? Promise.resolve())
      .then(task)
      .catch((error) => this.#deps.log.error({ wallet }, messageOf(error)))
      .finally(() => this.#runs.get(wallet) === run && this.#runs.delete(wallet));
    this.#runs.set(wallet, run);
  }
}
