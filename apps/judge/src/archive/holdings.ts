import { type Range, seqsIn, sizeOf, VOLUME, volumeOf } from '@shadowright/memory';
import type { ArchiveStatus, Copy, Parcel } from '@shadowright/shared';

/** A copy is rewritten when this much of its life has passed, which leaves nine days or more for outages. */
const DUE = 2 / 3;
/** A copy this old joins a write that goes out anyway. */
const RIPE = 1 / 2;
/** The precision of `pendingSince`. */
const WAIT_STEP_MS = 10_000;

interface Volume {
  /** The newest copy of each memory. */
  copies: Copy[];
  stored: number;
  expiresAt: number;
  dueAt: number;
  ripeAt: number;
}

/** Which of one wallet's memories are on Walrus, on their way, or waiting. It has no clock and no I/O. */
export class Holdings {
  readonly wallet: string;
  judged = 0;
  /** Every memory up to this one has been on Walrus, so that its absence now would be a loss. */
  landed = 0;
  /** A copy was lost. The next goes into a pack, away from whatever spoilt the last. */
  needsPack = false;
  readonly underWay = new Set<Parcel>();
  readonly unsavedVolumes = new Set<number>();
  readonly #volumes = new Map<number, Volume>();
  #waits: { seq: number; since: number }[] = [];

  constructor(wallet: string) {
    this.wallet = wallet;
  }

  noteLesson(seq: number, now: number): void {
    if (seq <= this.judged) return;
    const latest = this.#waits.at(-1);
    if (latest && now - latest.since < WAIT_STEP_MS) latest.seq = seq;
    else this.#waits.push({ seq, since: now });
    this.judged = seq;
  }

  add(copies: readonly Copy[]): void {
    for (const [volume, added] of Map.groupBy(copies, ({ from }) => volumeOf(from))) {
      this.#shelve(volume, [...this.copiesIn(volume), ...added]);
    }
    this.landed = Math.max(this.landed, this.confirmed());
  }

  /** Replaces each copy by what `review` makes of it. One that it drops is written again. */
  review(review: (copy: Copy) => Copy | undefined): void {
    for (const [volume, { copies }] of this.#volumes) {
      const kept = copies.flatMap((copy) => review(copy) ?? []);
      if (kept.length < copies.length) this.needsPack = true;
      if (copies.some((copy, index) => copy !== kept[index])) this.#shelve(volume, kept);
    }
  }

  copiesIn(volume: number): Copy[] {
    return this.#volumes.get(volume)?.copies ?? [];
  }

  /** Every memory up to this one is on Walrus. */
  confirmed(): number {
    let volume = 0;
    while (this.#volumes.get(volume)?.stored === VOLUME) volume += 1;
    const byStart = this.copiesIn(volume).toSorted((a, b) => a.from - b.from);
    return byStart.reduce(
      (last, { from, to }) => (from <= last + 1 ? Math.max(last, to) : last),
      volume * VOLUME,
    );
  }

  /** The volumes that have memories, each as far as it is judged. */
  *spans(): Generator<Range> {
    for (let from = 1; from <= this.judged; from += VOLUME)
      yield { from, to: Math.min(from + VOLUME - 1, this.judged) };
  }

  /** The memories of a span that are neither on Walrus nor on their way. */
  unsent(span: Range): number[] {
    const volume = volumeOf(span.from);
    return this.#volumes.get(volume)?.stored === VOLUME ? [] : this.#outside(span, this.copiesIn(volume));
  }

  /** The first memory of a span whose copy is worth rewriting now. */
  firstRipe(span: Range, now: number): number | undefined {
    const volume = this.#volumes.get(volumeOf(span.from));
    if (!volume || volume.ripeAt > now) return undefined;
    const fresh = volume.copies.filter((copy) => agedAt(copy, RIPE) > now);
    return this.#outside(span, fresh)[0];
  }

  earliest(time: 'expiresAt' | 'dueAt' | 'ripeAt'): number {
    return this.#volumes
      .values()
      .reduce((first, volume) => Math.min(first, volume[time]), Number.POSITIVE_INFINITY);
  }

  stored(): number {
    return this.#volumes.values().reduce((sum, { stored }) => sum + stored, 0);
  }

  pending(): number {
    return Math.max(0, this.judged - this.stored());
  }

  status(now: number): ArchiveStatus {
    const [stored, pending, confirmed] = [this.stored(), this.pending(), this.confirmed()];
    this.#waits = this.#waits.filter(({ seq }) => seq > confirmed);
    if (pending > 0 && this.#waits.length === 0) this.#waits.push({ seq: this.judged, since: now });
    const expiresAt = stored > 0 ? this.earliest('expiresAt') : null;
    return { wallet: this.wallet, stored, pending, expiresAt, pendingSince: this.#waits[0]?.since };
  }

  #outside(span: Range, copies: readonly Range[]): number[] {
    const sent = this.underWay.values().filter(({ kind }) => kind !== 'mark');
    const covered = new Uint8Array(sizeOf(span));
    for (const { from, to } of [...copies, ...sent]) {
      if (to >= span.from) covered.fill(1, Math.max(0, from - span.from), to - span.from + 1);
    }
    return seqsIn(span).filter((_, index) => !covered[index]);
  }

  #shelve(volume: number, candidates: Copy[]): void {
    const newest = new Map<number, Copy>();
    for (const copy of candidates.sort((a, b) => a.storedAt - b.storedAt)) {
      for (const seq of seqsIn(copy)) newest.set(seq, copy);
    }
    const needed = new Set(newest.values());
    const copies = candidates.filter((copy) => needed.has(copy));
    const first = (age: number): number => Math.min(...copies.map((copy) => agedAt(copy, age)));
    this.#volumes.set(volume, {
      copies,
      stored: newest.size,
      expiresAt: first(1),
      dueAt: first(DUE),
      ripeAt: first(RIPE),
    });
    this.unsavedVolumes.add(volume);
  }
}

function agedAt({ storedAt, expiresAt }: Copy, age: number): number {
  return Math.floor(storedAt + (expiresAt - storedAt) * age);
}
