import { HOUR, IntegrityError } from '@shadowright/core';
import { BULK, sizeOf, WRITE_SHARE } from '@shadowright/memory';
import { origins, type PlannedItem } from '@shadowright/shared';
import type { Archive } from './archive.ts';
import type { Holdings } from './holdings.ts';
import { type Contents, readBody } from './items.ts';

/** Under the relayer's 1 MiB a text and 2 MiB a request, with room for stamps. */
const MAX_ITEM_BYTES = 900_000;
const MAX_BATCH_BYTES = 1_900_000;
/** A backlog that would take longer than this to write one by one goes in packs. */
const BACKLOG_HOURS = 2;
/** While lessons keep coming, a batch waits this many polls to fill. */
const LINGER_POLLS = 6;
const RENEWAL_SCAN_MS = 60_000;

export interface Plan {
  parcels: PlannedItem[];
  bodies: string[];
}

interface Filled extends Contents {
  body: string;
}

/** Chooses what the next write carries. */
export class Planner {
  readonly #archive: Archive;
  readonly #batchesPerHour: number;
  #isOverloaded = false;
  #lingeringSince: number | undefined;
  #lastPartialAt = 0;
  #scannedAt = 0;

  constructor(archive: Archive) {
    this.#archive = archive;
    this.#batchesPerHour = (archive.settings.limits.perHour * WRITE_SHARE) / BULK.points;
  }

  async next(now: number): Promise<Plan | undefined> {
    const { waiting } = this.#archive.store;
    this.#queueRenewals(now);
    const backlog = waiting.values().reduce((sum, holdings) => sum + holdings.pending(), 0);
    // Once it has begun to pack, it goes on until the backlog is gone.
    this.#isOverloaded =
      backlog > (this.#isOverloaded ? BULK.items : this.#batchesPerHour * BULK.items * BACKLOG_HOURS);

    const wanted: Contents[] = [];
    for (const holdings of waiting) {
      const own = this.#wantedBy(holdings, now)
        .take(BULK.items - wanted.length)
        .toArray();
      wanted.push(...own);
      if (own.length === 0) this.#release(holdings);
      if (wanted.length === BULK.items) break;
    }
    if (!this.#isTimeFor(wanted, now)) return undefined;
    return this.#label(await this.#fill(wanted));
  }

  #queueRenewals(now: number): void {
    const { store, settings } = this.#archive;
    if (!settings.renews || now - this.#scannedAt < RENEWAL_SCAN_MS) return;
    this.#scannedAt = now;
    if (!store.all().some((holdings) => holdings.earliest('dueAt') <= now)) return;
    for (const holdings of store.all())
      if (holdings.earliest('renewableAt') <= now) store.waiting.add(holdings);
  }

  *#wantedBy(holdings: Holdings, now: number): Generator<Contents> {
    const { wallet, needsPack } = holdings;
    for (const span of holdings.spans()) {
      const unsent = holdings.unsent(span);
      const renewable = this.#archive.settings.renews ? holdings.firstRenewable(span, now) : undefined;
      const rest = { from: renewable ?? unsent[0] ?? 0, to: span.to };
      const savesPoints = this.#isOverloaded && unsent.length > 1 && unsent.length * 2 > sizeOf(rest);
      if (renewable || (needsPack && unsent.length > 0) || savesPoints)
        yield { wallet, kind: 'pack', ...rest };
      else yield* unsent.map((seq) => ({ wallet, kind: 'lesson' as const, from: seq, to: seq }));
    }
  }

  #release(holdings: Holdings): void {
    holdings.needsPack = false;
    this.#archive.store.waiting.delete(holdings);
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
    if (!hasLingered || now - this.#lastPartialAt < HOUR / this.#batchesPerHour) {
      this.#lingeringSince = since;
      return false;
    }
    this.#lastPartialAt = now;
    return true;
  }

  async #fill(wanted: readonly Contents[]): Promise<Filled[]> {
    const { store, log } = this.#archive;
    const filled: Filled[] = [];
    let bytes = 0;
    for (const contents of wanted) {
      const holdings = store.of(contents.wallet);
      // To the back of the queue, so that one long history does not keep the others waiting.
      if (!store.waiting.delete(holdings)) continue;
      store.waiting.add(holdings);
      const item = await this.#fitted(contents).catch((error) => {
        if (!(error instanceof IntegrityError)) throw error;
        log.error({ wallet: contents.wallet }, `Not written to Walrus Memory: ${error.message}`);
        store.waiting.delete(holdings);
      });
      if (!item) continue;
      bytes += Buffer.byteLength(JSON.stringify(item.body));
      if (bytes > MAX_BATCH_BYTES) break;
      filled.push(item);
    }
    return filled;
  }

  /** Halves a pack until it fits. What is left over is wanted again. */
  async #fitted(contents: Contents): Promise<Filled> {
    const { wallet, from, to } = contents;
    if (!(await this.#archive.bus.get(origins, wallet)))
      throw new IntegrityError('This wallet was never watched.');
    const body = await readBody(this.#archive, contents);
    if (Buffer.byteLength(body) <= MAX_ITEM_BYTES) return { ...contents, body };
    if (from === to) throw new IntegrityError(`Memory ${from} is larger than the relayer accepts.`);
    return this.#fitted({ ...contents, to: Math.floor((from + to) / 2) });
  }

  /** An item that would go alone gets a mark beside it, so that its removal could not pass for the end of history. */
  #label(filled: Filled[]): Plan | undefined {
    const byWallet = Map.groupBy(filled, ({ wallet }) => wallet);
    const alone = filled.filter(({ wallet }) => byWallet.get(wallet)?.length === 1);
    const marks = alone
      .slice(0, BULK.items - filled.length)
      .map(({ wallet, to }): Contents => ({ wallet, kind: 'mark', from: to, to }));
    const parcels = [...filled, ...marks].map(({ wallet, kind, from, to }) => {
      const through = Math.max(...(byWallet.get(wallet) ?? []).map((item) => item.to));
      return { wallet, kind, from, to, through, confirmed: this.#archive.store.of(wallet).confirmed() };
    });
    return parcels.length > 0 ? { parcels, bodies: filled.map(({ body }) => body) } : undefined;
  }
}
