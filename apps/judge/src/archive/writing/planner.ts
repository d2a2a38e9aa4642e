import { HOUR } from '@shadowright/core';
import { BULK, sizeOf, WRITE_SHARE } from '@shadowright/memory';
import type { PlannedItem } from '../../streams.ts';
import type { Archive } from '../archive.ts';
import type { Holdings } from '../holdings.ts';
import { type Filled, fillBatch } from './fill-batch.ts';
import type { Contents } from './items.ts';

/** A backlog that would take longer than this to write one by one goes in packs. */
const BACKLOG_HOURS = 2;
/** While lessons keep coming, a batch waits this many polls to fill. */
const LINGER_POLLS = 6;
const RENEWAL_SCAN_MS = 60_000;

export interface Plan {
  items: PlannedItem[];
  bodies: string[];
}

/** Chooses what the next write carries. */
export class Planner {
  readonly #archive: Archive;
  readonly #batchesPerHour: number;
  #isOverloaded = false;
  #lingeringSince: number | undefined;
  #lastPartialAt = 0;
  #lastControlsAt = 0;
  #scannedAt = 0;

  constructor(archive: Archive) {
    this.#archive = archive;
    this.#batchesPerHour = (archive.settings.limits.perHour * WRITE_SHARE) / BULK.points;
  }

  async next(now: number): Promise<Plan | undefined> {
    const { store } = this.#archive;
    this.#queueRenewals(now);
    const backlog = store.waiting.values().reduce((sum, pending) => sum + pending, 0);
    // Once it has begun to pack, it goes on until the backlog is gone.
    this.#isOverloaded =
      backlog > (this.#isOverloaded ? BULK.items : this.#batchesPerHour * BULK.items * BACKLOG_HOURS);

    const wanted = this.#newControls(now).take(BULK.items).toArray();
    const hasNewControls = wanted.length > 0;
    for (const wallet of store.waiting.keys()) {
      if (wanted.length === BULK.items) break;
      const holdings = store.of(wallet);
      const own = this.#wantedBy(holdings, now)
        .take(BULK.items - wanted.length)
        .toArray();
      wanted.push(...own);
      if (own.length === 0) this.#release(holdings);
    }
    if (hasNewControls && this.#isSpacedFrom(this.#lastControlsAt, now)) this.#lastControlsAt = now;
    else if (!this.#isTimeFor(wanted, now)) return undefined;
    return this.#withClaims(await fillBatch(this.#archive, wanted, now));
  }

  #queueRenewals(now: number): void {
    const { store, settings } = this.#archive;
    if (!settings.renews || Math.abs(now - this.#scannedAt) < RENEWAL_SCAN_MS) return;
    this.#scannedAt = now;
    if (store.table.wallets({ time: 'dueAt', now }).length === 0) return;
    for (const wallet of store.table.wallets({ time: 'renewableAt', now }))
      store.waiting.set(wallet, store.waiting.get(wallet) ?? 0);
  }

  /** A limit that an owner has just set goes before any backlog. */
  *#newControls(now: number): Generator<Contents> {
    const { store } = this.#archive;
    for (const wallet of store.withNewControls) {
      const holdings = store.of(wallet);
      if (holdings.hasUnsentControls()) yield this.#controlsOf(holdings, now);
      else store.withNewControls.delete(wallet);
    }
  }

  /** The latest `writtenAt` counts in a restore, so it must rise even if the clock has gone back. */
  #controlsOf({ wallet, controlsHash: hash, controls, underWay }: Holdings, now: number): Contents {
    const earlier = [...this.#archive.listing.namespacesOf(wallet), ...underWay].filter(
      ({ kind }) => kind === 'controls',
    );
    const writtenAt = Math.max(now, ...[...earlier, controls].map((copy) => (copy?.writtenAt ?? 0) + 1));
    return { wallet, kind: 'controls', from: 0, to: 0, hash, writtenAt };
  }

  *#wantedBy(holdings: Holdings, now: number): Generator<Contents> {
    const { wallet, needsPack } = holdings;
    const { renews } = this.#archive.settings;
    if (renews && holdings.hasRenewableControls(now)) yield this.#controlsOf(holdings, now);
    for (const span of holdings.spans()) {
      const unsent = holdings.unsent(span);
      const renewable = renews ? holdings.firstRenewable(span, now) : undefined;
      const rest = { from: renewable ?? unsent[0] ?? 0, to: span.to };
      const savesPoints = this.#isOverloaded && unsent.length > 1 && unsent.length * 2 > sizeOf(rest);
      if (renewable || (needsPack && unsent.length > 0) || savesPoints)
        yield { wallet, kind: 'pack', ...rest, writtenAt: now };
      else yield* unsent.map((seq) => ({ wallet, kind: 'lesson' as const, from: seq, to: seq }));
    }
  }

  #release(holdings: Holdings): void {
    if (holdings.pending() === 0) holdings.needsPack = false;
    this.#archive.store.waiting.delete(holdings.wallet);
  }

  /** A write costs the same however full it is, so one with room waits, and such writes are spread over the hour. */
  #isTimeFor(wanted: readonly Contents[], now: number): boolean {
    const { store, settings } = this.#archive;
    const since = this.#lingeringSince ?? now;
    this.#lingeringSince = undefined;
    if (wanted.length === 0) return false;
    if (wanted.length === BULK.items || wanted.some(({ kind }) => kind === 'pack' && this.#isOverloaded))
      return true;
    const hasLingered =
      now - store.lastLessonAt >= settings.pollMs || now - since >= LINGER_POLLS * settings.pollMs;
    if (!hasLingered || !this.#isSpacedFrom(this.#lastPartialAt, now)) {
      this.#lingeringSince = since;
      return false;
    }
    this.#lastPartialAt = now;
    return true;
  }

  #isSpacedFrom(earlier: number, now: number): boolean {
    return Math.abs(now - earlier) >= HOUR / this.#batchesPerHour;
  }

  /** A memory that would go alone gets a mark beside it, so that its removal could not pass for the end of history. */
  #withClaims(filled: Filled[]): Plan | undefined {
    const all = filled.map(({ contents }) => contents);
    const byWallet = Map.groupBy(all, ({ wallet }) => wallet);
    const alone = all.filter(({ wallet, kind }) => kind !== 'controls' && byWallet.get(wallet)?.length === 1);
    const marks = alone
      .slice(0, BULK.items - all.length)
      .map((item): Contents => ({ ...item, kind: 'mark', from: item.to }));
    const items = [...all, ...marks].map((item) => {
      const holdings = this.#archive.store.of(item.wallet);
      const through = Math.max(...(byWallet.get(item.wallet) ?? []).map(({ to }) => to));
      return { ...item, through, confirmed: holdings.confirmed(), controlsAt: holdings.controls?.writtenAt };
    });
    return items.length > 0 ? { items, bodies: filled.map(({ body }) => body) } : undefined;
  }
}
