import { deserialize, serialize } from 'node:v8';
import { type Range, SEGMENT, segmentOf, seqsIn, sizeOf } from '@shadowright/memory';
import type { ArchiveStatus, Blob, ControlsCopy, Copy } from '@shadowright/shared';
import type { PlannedItem } from '../streams.ts';

/** A copy is rewritten when this much of its sure life has passed, which leaves nine days or more for outages. */
const DUE = 2 / 3;
/** A copy this old joins a write that goes out anyway. */
const RENEWABLE = 1 / 2;
const AGES = { expiresAt: 1, dueAt: DUE, renewableAt: RENEWABLE };
/** The precision of `pendingSince`. */
const WAIT_STEP_MS = 10_000;

interface Segment {
  /** The newest copy of each memory. */
  copies: Copy[];
  stored: number;
  expiresAt: number;
  dueAt: number;
  renewableAt: number;
}

/** What the metrics add up. A time is infinite where there is none. */
export interface Figures {
  stored: number;
  pending: number;
  pendingSince: number;
  expiresAt: number;
}

/** Which of one wallet's memories are on Walrus, on their way, or waiting. It has no clock and no I/O. */
export class Holdings {
  readonly wallet: string;
  judged = 0;
  /** Every memory up to this one has been on Walrus, so that its absence now would be a loss. */
  landed = 0;
  /** A copy was lost. The next goes into a pack, away from whatever damaged the last. */
  needsPack = false;
  /** The hash of the owner's present controls, and the latest copy of any. */
  controlsHash: string | undefined;
  controls: ControlsCopy | undefined;
  readonly underWay = new Set<PlannedItem>();
  readonly unsavedSegments = new Set<number>();
  #segments = new Map<number, Segment>();
  #waits: { seq: number; since: number }[] = [];

  constructor(wallet: string) {
    this.wallet = wallet;
  }

  static fromBytes(bytes: Uint8Array): Holdings {
    const [fields, segments, waits] = deserialize(bytes);
    const holdings: Holdings = Object.assign(new Holdings(''), fields);
    [holdings.#segments, holdings.#waits] = [segments, waits];
    return holdings;
  }

  toBytes(): Uint8Array {
    return serialize([{ ...this }, this.#segments, this.#waits]);
  }

  noteLesson(seq: number, now: number): void {
    if (seq <= this.judged) return;
    const latest = this.#waits.at(-1);
    if (latest && now - latest.since < WAIT_STEP_MS) latest.seq = seq;
    else this.#waits.push({ seq, since: now });
    this.judged = seq;
  }

  /** Takes note of an item that has landed. */
  addItem({ kind, from, to, hash, writtenAt = 0 }: PlannedItem, blob: Blob): void {
    if (kind === 'lesson' || kind === 'pack') this.add([{ ...blob, from, to }]);
    if (hash && writtenAt > (this.controls?.writtenAt ?? 0)) this.controls = { ...blob, hash, writtenAt };
  }

  add(copies: readonly Copy[]): void {
    for (const [segment, added] of Map.groupBy(copies, ({ from }) => segmentOf(from))) {
      this.#index(segment, [...this.copiesIn(segment), ...added]);
    }
    this.landed = Math.max(this.landed, this.confirmed());
  }

  /** Replaces each copy by what `review` makes of it. One that it drops is written again. True if any changed. */
  review(review: <Kind extends Copy | ControlsCopy>(copy: Kind) => Kind | undefined): boolean {
    const { controls } = this;
    this.controls &&= review(this.controls);
    for (const [segment, { copies }] of this.#segments) {
      const kept = copies.flatMap((copy) => review(copy) ?? []);
      if (kept.length < copies.length) this.needsPack = true;
      if (copies.some((copy, index) => copy !== kept[index])) this.#index(segment, kept);
    }
    return this.controls !== controls || this.unsavedSegments.size > 0;
  }

  copiesIn(segment: number): Copy[] {
    return this.#segments.get(segment)?.copies ?? [];
  }

  /** Every memory up to this one is on Walrus. */
  confirmed(): number {
    let segment = 0;
    while (this.#segments.get(segment)?.stored === SEGMENT) segment += 1;
    const byStart = this.copiesIn(segment).toSorted((a, b) => a.from - b.from);
    return byStart.reduce(
      (last, { from, to }) => (from <= last + 1 ? Math.max(last, to) : last),
      segment * SEGMENT,
    );
  }

  /** The segments that have memories, each as far as it is judged. */
  *spans(): Generator<Range> {
    for (let from = 1; from <= this.judged; from += SEGMENT)
      yield { from, to: Math.min(from + SEGMENT - 1, this.judged) };
  }

  /** The memories of a span that are neither on Walrus nor on their way. */
  unsent(span: Range): number[] {
    const segment = segmentOf(span.from);
    return this.#segments.get(segment)?.stored === SEGMENT ? [] : this.#outside(span, this.copiesIn(segment));
  }

  /** Whether every judged memory in a range is on Walrus. The range must lie in one segment. */
  hasStored({ from, to }: Range): boolean {
    const copies = this.copiesIn(segmentOf(from));
    return seqsIn({ from, to: Math.min(to, this.judged) }).every((seq) =>
      copies.some((copy) => copy.from <= seq && seq <= copy.to),
    );
  }

  hasUnsentControls(): boolean {
    return (
      this.controlsHash !== undefined &&
      this.controlsHash !== this.controls?.hash &&
      !this.#isSendingControls()
    );
  }

  hasRenewableControls(now: number): boolean {
    const { controls } = this;
    return (
      controls !== undefined &&
      controls.hash === this.controlsHash &&
      agedAt(controls, RENEWABLE) <= now &&
      !this.#isSendingControls()
    );
  }

  /** The first memory of a span whose copy is worth rewriting now. */
  firstRenewable(span: Range, now: number): number | undefined {
    const segment = this.#segments.get(segmentOf(span.from));
    if (!segment || segment.renewableAt > now) return undefined;
    const fresh = segment.copies.filter((copy) => agedAt(copy, RENEWABLE) > now);
    return this.#outside(span, fresh)[0];
  }

  earliest(time: keyof typeof AGES): number {
    const ofControls = this.controls ? agedAt(this.controls, AGES[time]) : Number.POSITIVE_INFINITY;
    return this.#segments.values().reduce((first, segment) => Math.min(first, segment[time]), ofControls);
  }

  stored(): number {
    return this.#segments.values().reduce((sum, { stored }) => sum + stored, 0);
  }

  pending(): number {
    return Math.max(0, this.judged - this.stored());
  }

  status(now: number): ArchiveStatus {
    const [stored, pending, confirmed] = [this.stored(), this.pending(), this.confirmed()];
    this.#waits = this.#waits.filter(({ seq }) => seq > confirmed);
    if (pending > 0 && this.#waits.length === 0) this.#waits.push({ seq: this.judged, since: now });
    const expiresAt = stored > 0 || this.controls ? this.earliest('expiresAt') : null;
    return {
      wallet: this.wallet,
      stored,
      pending,
      expiresAt,
      pendingSince: this.#waits[0]?.since,
      controls: this.controls,
    };
  }

  figures(): Figures {
    const confirmed = this.confirmed();
    const pendingSince = this.#waits.find(({ seq }) => seq > confirmed)?.since ?? Number.POSITIVE_INFINITY;
    return {
      stored: this.stored(),
      pending: this.pending(),
      pendingSince,
      expiresAt: this.earliest('expiresAt'),
    };
  }

  #isSendingControls(): boolean {
    return this.underWay.values().some(({ kind, hash }) => kind === 'controls' && hash === this.controlsHash);
  }

  #outside(span: Range, copies: readonly Range[]): number[] {
    const sent = this.underWay.values().filter(({ kind }) => kind === 'lesson' || kind === 'pack');
    const covered = new Uint8Array(sizeOf(span));
    for (const { from, to } of [...copies, ...sent]) {
      if (to >= span.from) covered.fill(1, Math.max(0, from - span.from), to - span.from + 1);
    }
    return seqsIn(span).filter((_, index) => !covered[index]);
  }

  #index(segment: number, candidates: Copy[]): void {
    const newest = new Map<number, Copy>();
    for (const copy of candidates.sort((a, b) => a.storedAt - b.storedAt)) {
      for (const seq of seqsIn(copy)) newest.set(seq, copy);
    }
    const needed = new Set(newest.values());
    const copies = candidates.filter((copy) => needed.has(copy));
    const first = (age: number): number => Math.min(...copies.map((copy) => agedAt(copy, age)));
    this.#segments.set(segment, {
      copies,
      stored: newest.size,
      expiresAt: first(1),
      dueAt: first(DUE),
      renewableAt: first(RENEWABLE),
    });
    this.unsavedSegments.add(segment);
  }
}

function agedAt({ storedAt, expiresAt }: Blob, age: number): number {
  return Math.floor(storedAt + (expiresAt - storedAt) * age);
}
