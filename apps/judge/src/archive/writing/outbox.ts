import { HOUR, IntegrityError } from '@shadowright/core';
import { BULK, RelayerClient, RelayerError, SUMMARY } from '@shadowright/memory';
import { type Batch, outbox } from '../../streams.ts';
import type { Archive } from '../archive.ts';
import { itemsOf } from './items.ts';
import { askIfLate, LATE_POLLS } from './late-jobs.ts';
import { Planner } from './planner.ts';
import { reconcile } from './reconcile.ts';
import { Sending } from './sending.ts';
import { clearFailure } from './write-problem.ts';

/** Enough to use a whole hour's budget while writes are at their slowest. */
const SLOTS = 128;
/** With these the relayer refuses what a write carries, and may well take the next. */
const REFUSED_CONTENT = [400, 413, 422];

/** Writes that are planned or under way. Each is on the bus before it is sent, so a restart sends the same again. */
export class Outbox {
  readonly #archive: Archive;
  readonly #planner: Planner;
  readonly #slots = new Map<number, Sending>();

  constructor(archive: Archive) {
    this.#archive = archive;
    this.#planner = new Planner(archive);
  }

  async load(): Promise<void> {
    for await (const { key, value } of this.#archive.bus.read(outbox)) this.#hold(Number(key), value);
  }

  /** A write that has taken long is unlikely to end in the next second, so it is looked for less and less often. */
  isWorthListing(listedAt: number, now: number): boolean {
    const longestMs = LATE_POLLS * this.#archive.settings.pollMs;
    return this.#slots
      .values()
      .some(
        ({ batch: { accepted } }) =>
          accepted && now - listedAt >= Math.min((now - accepted.at) / 4, longestMs),
      );
  }

  /** Sends as much as the budget allows now. */
  async send(): Promise<void> {
    const { bus, clock, relayer, lease, backoff } = this.#archive;
    const mayWrite = (): boolean =>
      !lease.aborted && !backoff.isPaused(clock.now()) && relayer.budget.waitMs('write', BULK.points) === 0;
    for (const [slot, sending] of this.#slots) {
      if (!sending.batch.accepted && sending.restsUntil <= clock.now() && mayWrite())
        await this.#post(slot, sending);
    }
    while (mayWrite() && this.#slots.size < SLOTS) {
      const plannedAt = clock.now();
      const plan = await this.#planner.next(plannedAt);
      if (!plan) return;
      let slot = 0;
      while (this.#slots.has(slot)) slot += 1;
      const batch = { parcels: plan.items, plannedAt, accepted: null };
      await bus.put(outbox, `${slot}`, batch);
      await this.#post(slot, this.#hold(slot, batch), plan.bodies);
    }
  }

  /** Takes note of the jobs that have ended. The listing should be fresh. */
  async confirm(): Promise<void> {
    const { listing, backoff } = this.#archive;
    for (const [slot, sending] of this.#slots) {
      const { batch, open } = sending;
      const before = open.size;
      for (const [id, item] of sending.openJobs()) {
        const blob = listing.blob(id);
        if (blob) sending.end(item, blob);
      }
      if (before === batch.parcels.length && open.size < before) {
        backoff.succeeded(sending.summarisedBytes);
        await clearFailure(this.#archive);
      }
      if (open.size > 0) await askIfLate(this.#archive, sending);
      if (open.size < before || open.size === 0) await this.#save(slot, sending);
    }
  }

  #hold(slot: number, batch: Batch): Sending {
    const sending = new Sending(this.#archive, batch);
    this.#slots.set(slot, sending);
    return sending;
  }

  async #post(slot: number, sending: Sending, bodies?: string[]): Promise<void> {
    const { bus, clock, relayer, lease } = this.#archive;
    const { batch } = sending;
    const items = await itemsOf(this.#archive, batch, bodies).catch((error) => {
      if (!(error instanceof IntegrityError)) throw error;
    });
    if (!items) return sending.abandon(clock.now());
    const sizes = items.map(({ text }) => Buffer.byteLength(text));
    sending.summarisedBytes = sizes.reduce((sum, size) => sum + (size > SUMMARY.aboveBytes ? size : 0), 0);
    const jobIds = await new RelayerClient(relayer, 'write', lease)
      .remember(items, batch.plannedAt)
      .catch((error) => {
        if (error instanceof RelayerError) this.#noteRefusal(sending, error.status);
        throw error;
      });
    batch.accepted = { at: clock.now(), jobIds };
    await bus.put(outbox, `${slot}`, batch);
  }

  #noteRefusal(sending: Sending, status: number): void {
    const now = this.#archive.clock.now();
    if (REFUSED_CONTENT.includes(status)) sending.restsUntil = now + HOUR;
    // A key that was refused stays refused.
    if (status === 409) sending.abandon(now);
  }

  async #save(slot: number, { batch, open }: Sending): Promise<void> {
    const { bus, store } = this.#archive;
    const save = (wallet: string): Promise<void> => {
      const holdings = store.find(wallet);
      if (holdings) reconcile(this.#archive, holdings);
      return store.save(wallet);
    };
    await Promise.all([...new Set(batch.parcels.map(({ wallet }) => wallet))].map(save));
    if (open.size > 0) return;
    await bus.remove(outbox, `${slot}`);
    this.#slots.delete(slot);
  }
}
