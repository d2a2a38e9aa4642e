import type { Clock } from '@shadowright/shared';
import type { Budget } from '../credits/budget.ts';
import type { Listing, Since, Source } from '../source/source.ts';

export interface PollerOptions {
  source: Source;
  budget: Pick<Budget, 'affordableAt'>;
  clock: Clock;
  idleDelayMs(): number;
  /** Kept small, so that a check does not queue behind a whole round. */
  maxOpenRequests: number;
}

interface Waiting {
  since: Since;
  joinedAt: number;
  answer(listing: Listing | Error): void;
}

/**
 * Decides whom to poll when, on one timer. Idle wallets wait in a line, longest first, and one in a burst is
 * also due at a time of its own. A request costs the same full or not, so it is filled up from the line.
 */
export class Poller {
  readonly #options: PollerOptions;
  readonly #line = new Map<string, Waiting>();
  readonly #bursts = new Map<string, number>();
  #openRequests = 0;
  #alarm: { at: number; ring: AbortController } | undefined;

  constructor(options: PollerOptions) {
    this.#options = options;
  }

  /** The wallet's next poll: after the idle delay, or after `soonMs` if that is sooner and can be afforded. */
  next(since: Since, soonMs: number): Promise<Listing | Error> {
    const { promise, resolve: answer } = Promise.withResolvers<Listing | Error>();
    const joinedAt = this.#options.clock.now();
    const idleMs = this.#options.idleDelayMs();
    this.#line.set(since.wallet, { since, joinedAt, answer });
    if (soonMs < idleMs) this.#bursts.set(since.wallet, joinedAt + soonMs);
    this.#wakeBy(joinedAt + Math.min(soonMs, idleMs));
    return promise;
  }

  forget(wallet: string): void {
    for (const { answer } of this.#take([wallet])) answer(new Error('The wallet is no longer polled.'));
    this.#wakeBy(0);
  }

  async run(signal: AbortSignal): Promise<void> {
    const { clock, maxOpenRequests } = this.#options;
    signal.addEventListener('abort', () => this.#wakeBy(0));
    while (!signal.aborted) {
      const at = this.#openRequests < maxOpenRequests ? this.#dueAt() : Number.POSITIVE_INFINITY;
      if (at <= clock.now()) {
        void this.#poll(this.#take(this.#choose()));
      } else {
        this.#alarm = { at, ring: new AbortController() };
        await clock.sleep(at - clock.now(), this.#alarm.ring.signal).catch(() => {});
      }
    }
  }

  #dueAt(): number {
    const { budget, idleDelayMs } = this.#options;
    const [longest] = this.#line.values();
    const idleAt = (longest?.joinedAt ?? Number.POSITIVE_INFINITY) + idleDelayMs();
    const burstAt = this.#bursts.values().reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
    return Math.min(
      Math.max(idleAt, budget.affordableAt('idle')),
      Math.max(burstAt, budget.affordableAt('burst')),
    );
  }

  /** Those whose idle delay is up, then those whose burst poll is due, then whoever is next in line. */
  #choose(): Set<string> {
    const { clock, idleDelayMs, source } = this.#options;
    const now = clock.now();
    const overdueSince = now - idleDelayMs();
    const front = [...this.#line.values().take(source.pollSize)];
    const overdue = front.filter(({ joinedAt }) => joinedAt <= overdueSince);
    const bursting = this.#bursts
      .entries()
      .filter(([, at]) => at <= now)
      .take(source.pollSize);
    const wallets = new Set([
      ...overdue.map(({ since }) => since.wallet),
      ...bursting.map(([wallet]) => wallet),
      ...front.map(({ since }) => since.wallet),
    ]);
    return new Set(wallets.values().take(source.pollSize));
  }

  #take(wallets: Iterable<string>): Waiting[] {
    return [...wallets].flatMap((wallet) => {
      const waiting = this.#line.get(wallet);
      this.#line.delete(wallet);
      this.#bursts.delete(wallet);
      return waiting ?? [];
    });
  }

  async #poll(batch: Waiting[]): Promise<void> {
    this.#openRequests += 1;
    try {
      const listings = await this.#options.source.poll(
        batch.map(({ since }) => since),
        { purpose: 'poll' },
      );
      for (const [index, listing] of listings.entries()) batch[index]?.answer(listing);
    } catch (error) {
      for (const { answer } of batch) answer(error as Error);
    }
    this.#openRequests -= 1;
    this.#wakeBy(0);
  }

  #wakeBy(time: number): void {
    if (this.#alarm && time < this.#alarm.at) this.#alarm.ring.abort();
  }
}
