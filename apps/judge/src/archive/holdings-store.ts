import { setTimeout as sleep } from 'node:timers/promises';
import { keyOf } from '@shadowright/bus';
import {
  ARCHIVE_KEY,
  archiveStatus,
  lessons,
  type ServiceContext,
  segments,
  walletControls,
} from '@shadowright/shared';
import { archiveCursor } from '../streams.ts';
import { Holdings } from './holdings.ts';

/** A backfill changes each wallet's status hundreds of times a second, and the notes need not keep up. */
const SAVES = { atOnce: 100, everyMs: 250 };

/** Every wallet's holdings, kept by the holder of the lease and saved as notes for the next. */
export class HoldingsStore {
  /** Wallets that may have something to send, in the order of their turns. */
  readonly waiting = new Set<Holdings>();
  /** Wallets whose controls may not be on Walrus. */
  readonly withNewControls = new Set<Holdings>();
  /** Wallets that were forgotten, and may still be in the relayer's index. */
  readonly dropped = new Set<string>();
  lastLessonAt = 0;
  readonly #context: ServiceContext;
  readonly #wallets = new Map<string, Holdings>();
  readonly #unsaved = new Set<Holdings>();
  #position = 0;
  #savedPosition = 0;

  constructor(context: ServiceContext) {
    this.#context = context;
  }

  async load(): Promise<void> {
    const { bus, clock } = this.#context;
    this.#position = this.#savedPosition = (await bus.get(archiveCursor, ARCHIVE_KEY))?.position ?? 0;
    for await (const { value: status } of bus.read(archiveStatus)) {
      this.of(status.wallet).noteLesson(status.stored + status.pending, status.pendingSince ?? clock.now());
      this.of(status.wallet).controls = status.controls;
      if (status.pending > 0) this.touch(this.of(status.wallet));
    }
    for await (const { key, value } of bus.read(segments))
      this.of(key.slice(0, key.indexOf('.'))).add(value.copies);
    for (const holdings of this.all()) {
      holdings.unsavedSegments.clear();
      if (holdings.pending() > 0) this.touch(holdings);
    }
  }

  find(wallet: string): Holdings | undefined {
    return this.#wallets.get(wallet);
  }

  of(wallet: string): Holdings {
    const holdings = this.#wallets.get(wallet) ?? new Holdings(wallet);
    this.#wallets.set(wallet, holdings);
    return holdings;
  }

  keys(): MapIterator<string> {
    return this.#wallets.keys();
  }

  delete(wallet: string): void {
    const holdings = this.of(wallet);
    for (const queue of [this.waiting, this.withNewControls, this.#unsaved]) queue.delete(holdings);
    this.#wallets.delete(wallet);
    this.dropped.add(wallet);
  }

  all(): MapIterator<Holdings> {
    return this.#wallets.values();
  }

  /** Says that a wallet's holdings have changed. */
  touch(holdings: Holdings): void {
    if (this.find(holdings.wallet) !== holdings) return void this.dropped.add(holdings.wallet);
    this.waiting.add(holdings);
    if (holdings.hasUnsentControls()) this.withNewControls.add(holdings);
    this.#unsaved.add(holdings);
  }

  followControls(until: AbortSignal): Promise<void> {
    const onChange = (wallet: string, note: { hash: string } | undefined): void => {
      if (!note) return;
      const holdings = this.of(wallet);
      holdings.controlsHash = note.hash;
      if (holdings.hasUnsentControls()) this.touch(holdings);
    };
    return this.#context.bus.mirror(walletControls, onChange, until);
  }

  async followLessons(until: AbortSignal): Promise<void> {
    const { bus, clock } = this.#context;
    for await (const { key, position } of bus.readKeys(lessons, {
      after: this.#position,
      followUntil: until,
    })) {
      const [wallet = '', seq] = key.split('.');
      const holdings = this.of(wallet);
      this.lastLessonAt = clock.now();
      holdings.noteLesson(Number(seq), this.lastLessonAt);
      this.touch(holdings);
      this.#position = position;
    }
  }

  async saveChanges(until: AbortSignal): Promise<void> {
    const position = this.#position;
    const changed = [...this.#unsaved];
    for (let next = 0; next < changed.length; next += SAVES.atOnce) {
      if (next > 0) await sleep(SAVES.everyMs, undefined, { signal: until });
      await Promise.all(changed.slice(next, next + SAVES.atOnce).map((holdings) => this.save(holdings)));
    }
    if (position !== this.#savedPosition)
      await this.#context.bus.put(archiveCursor, ARCHIVE_KEY, { position });
    this.#savedPosition = position;
  }

  async save(holdings: Holdings): Promise<void> {
    const { bus, clock } = this.#context;
    const { wallet, unsavedSegments } = holdings;
    if (this.find(wallet) !== holdings) return;
    const changed = [...unsavedSegments];
    unsavedSegments.clear();
    this.#unsaved.delete(holdings);
    try {
      await Promise.all([
        ...changed.map((segment) =>
          bus.put(segments, keyOf(wallet, segment), { copies: holdings.copiesIn(segment) }),
        ),
        bus.put(archiveStatus, wallet, holdings.status(clock.now())),
      ]);
    } catch (error) {
      for (const segment of changed) unsavedSegments.add(segment);
      this.#unsaved.add(holdings);
      throw error;
    }
  }
}
