import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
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
import type { Holdings } from './holdings.ts';
import { HoldingsTable } from './holdings-table.ts';

/** A backfill changes each wallet's status hundreds of times a second, and the notes need not keep up. */
const SAVES = { atOnce: 100, everyMs: 250 };
const WALLETS_A_TURN = 100;

/** Every wallet's holdings, kept by the holder of the lease and saved as notes for the next. */
export class HoldingsStore {
  /** Wallets that may have something to send, in the order of their turns, with how many memories are pending. */
  readonly waiting = new Map<string, number>();
  /** Wallets whose controls may not be on Walrus. */
  readonly withNewControls = new Set<string>();
  /** Wallets that were forgotten, and may still be in the relayer's index. */
  readonly dropped = new Set<string>();
  readonly table = new HoldingsTable();
  lastLessonAt = 0;
  readonly #context: ServiceContext;
  readonly #unsaved = new Set<string>();
  #position = 0;
  #savedPosition = 0;

  constructor(context: ServiceContext) {
    this.#context = context;
  }

  async load(): Promise<void> {
    const { bus, clock } = this.#context;
    this.#position = this.#savedPosition = (await bus.get(archiveCursor, ARCHIVE_KEY))?.position ?? 0;
    for await (const { value: status } of bus.read(archiveStatus)) {
      const holdings = this.of(status.wallet);
      holdings.noteLesson(status.stored + status.pending, status.pendingSince ?? clock.now());
      holdings.controls = status.controls;
      if (status.pending > 0) this.touch(holdings);
    }
    for await (const { key, value } of bus.read(segments)) {
      const holdings = this.of(key.slice(0, key.indexOf('.')));
      holdings.add(value.copies);
      holdings.unsavedSegments.clear();
    }
    await this.visitEach((holdings) => {
      if (holdings.pending() > 0 || this.waiting.has(holdings.wallet)) this.touch(holdings);
    });
  }

  find(wallet: string): Holdings | undefined {
    return this.table.find(wallet);
  }

  of(wallet: string): Holdings {
    return this.find(wallet) ?? this.table.add(wallet);
  }

  keys(): string[] {
    return this.table.wallets();
  }

  delete(wallet: string): void {
    for (const queue of [this.waiting, this.withNewControls, this.#unsaved]) queue.delete(wallet);
    this.table.delete(wallet);
    this.dropped.add(wallet);
  }

  /** Going through every wallet takes seconds, so it pauses for other work now and then. */
  async visitEach(visit: (holdings: Holdings) => void): Promise<void> {
    for (const [index, wallet] of this.keys().entries()) {
      if (index % WALLETS_A_TURN === WALLETS_A_TURN - 1) await setImmediate();
      const holdings = this.find(wallet);
      if (holdings) visit(holdings);
    }
  }

  /** Says that a wallet's holdings have changed. */
  touch(holdings: Holdings): void {
    const { wallet } = holdings;
    this.waiting.set(wallet, holdings.pending());
    if (holdings.hasUnsentControls()) this.withNewControls.add(wallet);
    this.#unsaved.add(wallet);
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
      await Promise.all(changed.slice(next, next + SAVES.atOnce).map((wallet) => this.save(wallet)));
    }
    if (position !== this.#savedPosition)
      await this.#context.bus.put(archiveCursor, ARCHIVE_KEY, { position });
    this.#savedPosition = position;
  }

  async save(wallet: string): Promise<void> {
    const { bus, clock } = this.#context;
    const holdings = this.find(wallet);
    if (!holdings) return;
    const changed = [...holdings.unsavedSegments];
    holdings.unsavedSegments.clear();
    this.#unsaved.delete(wallet);
    try {
      await Promise.all([
        ...changed.map((segment) =>
          bus.put(segments, keyOf(wallet, segment), { copies: holdings.copiesIn(segment) }),
        ),
        bus.put(archiveStatus, wallet, holdings.status(clock.now())),
      ]);
    } catch (error) {
      for (const segment of changed) this.find(wallet)?.unsavedSegments.add(segment);
      this.#unsaved.add(wallet);
      throw error;
    }
  }
}
