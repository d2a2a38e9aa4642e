import { HOUR, IntegrityError } from '@shadowright/core';
import { BULK, RelayerClient, RelayerError, SUMMARY, shortestLifeMs } from '@shadowright/memory';
import type { Blob } from '@shadowright/shared';
import { type Batch, outbox, type PlannedItem } from '../streams.ts';
import type { Archive } from './archive.ts';
import { itemsOf } from './items.ts';
import { Planner } from './planner.ts';
import { reconcile } from './reconcile.ts';
import { failureKindOf } from './write-backoff.ts';
import { clearFailure, reportFailure } from './write-problem.ts';

/** Enough to use a whole hour's budget while writes are at their slowest. */
const SLOTS = 128;
/** The listing confirms for nothing. A point is spent on asking only when a job is this many polls late. */
const LATE_POLLS = 24;
const GIVE_UP_MS = HOUR;
/** With these the relayer refuses what a write carries, and may well take the next. */
const REFUSED_CONTENT = [400, 413, 422];

interface Sending {
  batch: Batch;
  /** Items whose jobs have not ended. */
  open: Set<PlannedItem>;
  /** The size of its texts that need the relayer's summariser. */
  summarisedBytes: number;
  askedAt: number;
  /** A refused write steps aside until then, so that it does not keep all others from Walrus. */
  restsUntil: number;
}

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
      for (const [id, planned] of this.#openJobs(sending)) {
        const blob = listing.blob(id);
        if (blob) this.#end(sending, planned, blob);
      }
      if (before === batch.parcels.length && open.size < before) {
        backoff.succeeded(sending.summarisedBytes);
        await clearFailure(this.#archive);
      }
      if (open.size > 0) await this.#askIfLate(sending);
      if (open.size < before || open.size === 0) await this.#save(slot, batch, open.size === 0);
    }
  }

  #hold(slot: number, batch: Batch): Sending {
    for (const planned of batch.parcels) this.#archive.store.of(planned.wallet).underWay.add(planned);
    const sending = { batch, open: new Set(batch.parcels), summarisedBytes: 0, askedAt: 0, restsUntil: 0 };
    this.#slots.set(slot, sending);
    return sending;
  }

  async #post(slot: number, sending: Sending, bodies?: string[]): Promise<void> {
    const { bus, clock, relayer, lease } = this.#archive;
    const { batch } = sending;
    const items = await itemsOf(this.#archive, batch, bodies).catch((error) => {
      if (!(error instanceof IntegrityError)) throw error;
    });
    if (!items) return this.#abandon(sending);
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
    if (status === 409) this.#abandon(sending);
  }

  /** What it held is planned again, under another idempotency key. */
  #abandon(sending: Sending): void {
    for (const planned of sending.batch.parcels) this.#end(sending, planned);
    sending.batch.accepted = { at: this.#archive.clock.now(), jobIds: [] };
  }

  #openJobs({ batch, open }: Sending): Map<string, PlannedItem> {
    const jobs = batch.parcels.map(
      (planned, index) => [batch.accepted?.jobIds[index] ?? '', planned] as const,
    );
    return new Map(jobs.filter(([id, planned]) => id !== '' && open.has(planned)));
  }

  /** Only a job's status shows that it failed. Each asking waits three times as long as the last. */
  async #askIfLate(sending: Sending): Promise<void> {
    const { clock, relayer, lease, settings, network, log, backoff } = this.#archive;
    const now = clock.now();
    const acceptedAt = sending.batch.accepted?.at ?? now;
    const waitMs = Math.min(
      Math.max(LATE_POLLS * settings.pollMs, 3 * (sending.askedAt - acceptedAt)),
      GIVE_UP_MS,
    );
    if (now - acceptedAt < waitMs || relayer.budget.waitMs('confirm', 1) > 0) return;
    const jobs = this.#openJobs(sending);
    const statuses = await new RelayerClient(relayer, 'confirm', lease).jobs([...jobs.keys()]);
    sending.askedAt = now;
    const { batch, summarisedBytes } = sending;
    const failed = statuses.filter(({ status }) => status === 'failed');
    if (failed.length === batch.parcels.length) {
      const reason = failed[0]?.error ?? 'no reason given';
      backoff.failed({ plannedAt: batch.plannedAt, summarisedBytes }, failureKindOf(reason), now);
      for (const planned of batch.parcels) this.#end(sending, planned);
      return reportFailure(this.#archive, reason);
    }
    for (const [id, planned] of jobs) {
      const {
        status = 'not_found',
        blob_id: blobId,
        error,
      } = statuses.find(({ job_id }) => job_id === id) ?? {};
      if (status === 'done' && blobId) {
        this.#end(sending, planned, {
          id,
          blobId,
          storedAt: acceptedAt,
          expiresAt: acceptedAt + shortestLifeMs(network),
        });
      } else if (['done', 'failed', 'not_found'].includes(status) || now - acceptedAt >= GIVE_UP_MS) {
        log.warn(
          { wallet: planned.wallet, seq: planned.from, status, error },
          'A write stored nothing, and is made again.',
        );
        this.#end(sending, planned);
      }
    }
  }

  /** Without a blob, the item's memories are unsent again. */
  #end({ open }: Sending, planned: PlannedItem, blob?: Blob): void {
    const { store } = this.#archive;
    const holdings = store.of(planned.wallet);
    open.delete(planned);
    holdings.underWay.delete(planned);
    if (blob) holdings.addItem(planned, blob);
    store.touch(holdings);
  }

  async #save(slot: number, { parcels }: Batch, hasEnded: boolean): Promise<void> {
    const { bus, store } = this.#archive;
    const wallets = [...new Set(parcels.map(({ wallet }) => store.of(wallet)))];
    for (const holdings of wallets) reconcile(this.#archive, holdings);
    await Promise.all(wallets.map((holdings) => store.save(holdings)));
    if (!hasEnded) return;
    await bus.remove(outbox, `${slot}`);
    this.#slots.delete(slot);
  }
}
