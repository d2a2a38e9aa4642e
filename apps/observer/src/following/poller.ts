import type { Clock } from '@shadowright/shared';
import type { Budget } from '../credits/budget.ts';
import type { Settings } from '../settings.ts';
import type { Listing, Since, Source } from '../source/source.ts';
import { PollSchedule } from './poll-schedule.ts';

const MAX_OPEN_REQUESTS = 16;

export interface PollerOptions<Wallet> {
  source: Source;
  budget: Pick<Budget, 'affordableAt' | 'idleDelayMs'>;
  /** It must never go back. */
  clock: Clock;
  settings: Settings;
  wallets(): number;
  /** Deals with a poll's result. False if the wallet is to be polled no more. It must not reject. */
  onPolled(wallet: Wallet, listing: Listing | Error): Promise<boolean>;
}

/** Sends each poll when the schedule has it due, on one timer. */
export class Poller<Wallet extends Since> {
  readonly schedule: PollSchedule<Wallet>;
  readonly #options: PollerOptions<Wallet>;
  /** Kept small, so that a check does not queue behind a whole round. */
  readonly #maxOpenRequests: number;
  #openRequests = 0;
  #sleep: AbortController | undefined;

  constructor(options: PollerOptions<Wallet>) {
    this.#options = options;
    this.#maxOpenRequests = Math.min(
      Math.ceil(options.settings.TATUM_REQUESTS_PER_SECOND / 2),
      MAX_OPEN_REQUESTS,
    );
    this.schedule = new PollSchedule({ ...options, onChange: () => this.#wake() });
  }

  async run(signal: AbortSignal): Promise<void> {
    const { clock, source } = this.#options;
    signal.addEventListener('abort', () => this.#wake());
    while (!signal.aborted) {
      const dueAt =
        this.#openRequests < this.#maxOpenRequests ? this.schedule.dueAt() : Number.POSITIVE_INFINITY;
      if (dueAt <= clock.now()) {
        void this.#poll(this.schedule.take(source.pollSize));
      } else {
        this.#sleep = new AbortController();
        await clock.sleep(dueAt - clock.now(), this.#sleep.signal).catch(() => {});
        // Changes come in runs, such as the wallets of one checkpoint, which can then share a request.
        await new Promise(setImmediate);
      }
    }
  }

  async #poll(wallets: Wallet[]): Promise<void> {
    const { source, clock, onPolled } = this.#options;
    const sentAt = clock.now();
    this.#openRequests += 1;
    const listings = await source
      .poll(wallets, { purpose: 'poll' })
      .catch((error: Error) => wallets.map(() => error));
    this.#openRequests -= 1;
    this.#wake();
    const handle = async (wallet: Wallet, index: number): Promise<void> => {
      const listing = listings[index] as Listing | Error;
      this.schedule.prompts.settle(wallet, listing, sentAt);
      if (await onPolled(wallet, listing)) this.schedule.add(wallet, sentAt);
      else this.schedule.remove(wallet);
    };
    await Promise.all(wallets.map(handle));
  }

  #wake(): void {
    this.#sleep?.abort('The schedule has changed.');
  }
}
