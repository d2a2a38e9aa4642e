import type { Clock } from '@shadowright/shared';
import type { Budget } from '../credits/budget.ts';
import type { Settings } from '../settings.ts';
import { MAX_POLL_SIZE, type Since } from '../source/source.ts';
import { Prompts } from './prompts.ts';

/** A checkpoint, the gateway's index, a poll and a read. */
const STREAMED_DELAY_MS = 3000;
const NEVER = Number.POSITIVE_INFINITY;

export interface ScheduleOptions {
  budget: Pick<Budget, 'affordableAt' | 'idleDelayMs'>;
  /** It must never go back. */
  clock: Pick<Clock, 'now'>;
  settings: Pick<Settings, 'POLL_IDLE_MS' | 'POLL_BURST_MS'>;
  wallets(): number;
  /** The next poll may now be due sooner. */
  onChange(): void;
}

/**
 * Decides whom to poll when. Wallets wait in a line, longest first. One that the stream has named, or that is in a
 * burst, is also due at a time of its own. A request costs the same full or not, so it is filled up from the line.
 */
export class PollSchedule<Wallet extends Since> {
  readonly prompts: Prompts<Wallet>;
  readonly #options: ScheduleOptions;
  /** When each wallet's last poll was sent. A wallet is out of the line until that poll is dealt with. */
  readonly #line = new Map<Wallet, number>();
  readonly #bursts = new Map<Wallet, { startedAt: number; dueAt: number }>();
  /** The stream has named every wallet that acted since this time. Undefined while there is no stream. */
  #streamedSince: number | undefined;

  constructor(options: ScheduleOptions) {
    this.#options = options;
    this.prompts = new Prompts(options.clock, () => this.#pollingDelayMs());
  }

  get isStreamed(): boolean {
    return this.#streamedSince !== undefined;
  }

  /** The time between two polls of an idle wallet. Behind a stream they are only a check on it. */
  idleDelayMs(): number {
    const { settings, wallets } = this.#options;
    if (!this.isStreamed) return this.#pollingDelayMs();
    // By default one request a minute, and each wallet from every five minutes to every six hours.
    const slowdown = Math.min(Math.max(10, (2 * wallets()) / MAX_POLL_SIZE), 720);
    return Math.max(slowdown * settings.POLL_IDLE_MS, 2 * this.#pollingDelayMs());
  }

  /** The longest wait before a decision is noticed, with this many wallets watched. */
  noticeDelayMs(wallets: number): number {
    const pollingMs = this.#options.budget.idleDelayMs(wallets);
    return this.isStreamed ? Math.min(pollingMs, STREAMED_DELAY_MS) : pollingMs;
  }

  /**
   * Puts a wallet in line. In a burst the wait doubles from poll to poll, until it is that of polling without a stream.
   * Behind a stream only a failure starts a burst, which then lasts until `endBurst`.
   */
  add(wallet: Wallet, polledAt: number): void {
    const { clock, settings, onChange } = this.#options;
    const now = clock.now();
    const burst = this.#bursts.get(wallet);
    const waitMs = burst ? Math.max(settings.POLL_BURST_MS, now - burst.startedAt) : NEVER;
    const longestMs = this.#pollingDelayMs();
    this.#line.set(wallet, polledAt);
    // After a long poll, a gap or a jump of the clock, it would be overdue behind wallets that are not.
    if (this.#idleDueAt(polledAt) <= now)
      this.#bursts.set(wallet, { startedAt: burst?.startedAt ?? -NEVER, dueAt: now });
    else if (burst && (waitMs < longestMs || this.isStreamed))
      burst.dueAt = now + Math.min(waitMs, longestMs);
    else this.#bursts.delete(wallet);
    onChange();
  }

  remove(wallet: Wallet): void {
    this.#line.delete(wallet);
    this.#bursts.delete(wallet);
    this.prompts.remove(wallet);
  }

  /** Polls a wallet again soon, and then less and less often. */
  burst(wallet: Wallet): void {
    const { clock, settings, onChange } = this.#options;
    this.#bursts.set(wallet, { startedAt: clock.now(), dueAt: clock.now() + settings.POLL_BURST_MS });
    onChange();
  }

  endBurst(wallet: Wallet): void {
    this.#bursts.delete(wallet);
  }

  /** The stream says that the wallet acted in this checkpoint. */
  prompt(wallet: Wallet, checkpoint: number): void {
    this.prompts.add(wallet, checkpoint);
    this.#options.onChange();
  }

  /** From now on the stream names every wallet that acts. One more round finds what came before. */
  startStreaming(): void {
    const { clock, settings, onChange } = this.#options;
    // That round waits a moment, for the gateway to reach the stream's first checkpoint.
    this.#streamedSince = clock.now() + Math.min(settings.POLL_BURST_MS, settings.POLL_IDLE_MS);
    onChange();
  }

  stopStreaming(): void {
    this.#streamedSince = undefined;
    this.#options.onChange();
  }

  /** When the next request is both due and affordable. */
  dueAt(): number {
    const { budget } = this.#options;
    const [longest] = this.#line.values();
    const earliest = (due: Iterable<[Wallet, { dueAt: number }]>): number =>
      Iterator.from(due).reduce(
        (at, [wallet, { dueAt }]) => (this.#line.has(wallet) ? Math.min(at, dueAt) : at),
        NEVER,
      );
    const needed = Math.min(longest === undefined ? NEVER : this.#idleDueAt(longest), earliest(this.prompts));
    return Math.min(
      Math.max(needed, budget.affordableAt('idle')),
      Math.max(earliest(this.#bursts), budget.affordableAt('burst')),
    );
  }

  /** Takes the wallets for one request of `size` listings. Neither the prompted nor the overdue can crowd the others out. */
  take(size: number): Wallet[] {
    const now = this.#options.clock.now();
    const dueIn = (due: Iterable<[Wallet, { dueAt: number }]>): Wallet[] => [
      ...Iterator.from(due)
        .filter(([wallet, { dueAt }]) => dueAt <= now && this.#line.has(wallet))
        .map(([wallet]) => wallet)
        .take(size),
    ];
    const front = [...this.#line.entries().take(size)];
    const overdue = front
      .filter(([, polledAt]) => this.#idleDueAt(polledAt) <= now)
      .map(([wallet]) => wallet);
    const prompted = dueIn(this.prompts);
    const candidates = new Set([
      ...prompted.slice(0, Math.ceil(size / 2)),
      ...overdue,
      ...prompted,
      ...dueIn(this.#bursts),
      ...front.map(([wallet]) => wallet),
    ]);

    const taken: Wallet[] = [];
    let listings = 0;
    for (const wallet of candidates) {
      listings += 1 + wallet.allowances.length;
      if (listings > size && taken.length > 0) break;
      this.#line.delete(wallet);
      taken.push(wallet);
    }
    return taken;
  }

  #pollingDelayMs(): number {
    return this.#options.budget.idleDelayMs(this.#options.wallets());
  }

  #idleDueAt(polledAt: number): number {
    const since = this.#streamedSince;
    if (since === undefined || polledAt >= since) return polledAt + this.idleDelayMs();
    // The round that fills a gap goes at once, but like a burst it leaves some savings to the prompted.
    return Math.min(
      polledAt + this.#pollingDelayMs(),
      Math.max(since, this.#options.budget.affordableAt('burst')),
    );
  }
}
