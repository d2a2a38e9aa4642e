import { breakInChain, type Memory, readMemory } from '@shadowright/core';
import type { Blob, Copy } from '@shadowright/shared';
import { readControls, type StoredControls } from '../layout/controls.ts';
import { unpack } from '../layout/pack.ts';
import { seqsIn } from '../layout/place.ts';
import { readStamped } from '../layout/stamp.ts';
import { PackedHistory } from '../packed-history.ts';
import type { Hit } from '../relayer/answers.ts';
import type { ListedNamespace } from './listing.ts';

/** A namespace as one verified recall sees it. */
export interface Source extends Omit<ListedNamespace, 'blobs'> {
  /** The last memory that no later era overrules and that the caller wants. */
  limit: number;
  /** Listed, not lapsed and not yet recalled, by blob id. */
  unseen: Map<string, Blob>;
  /** Blobs that came back without a good stamp. */
  invalid: Blob[];
  /** Whether any of its blobs is still on Walrus. */
  isLive: boolean;
  isRead: boolean;
}

/** What the recalls of one wallet have brought so far. */
export class Recalled {
  /** Memories 1 to n, with no gap and no broken hash. */
  readonly history = new PackedHistory();
  readonly found = new Set<number>();
  readonly copies: Copy[] = [];
  /** The agent's acts among the memories after a gap. */
  readonly agentDigests: string[] = [];
  /** Keys that stamped something here, and that are not trusted. */
  readonly untrustedKeys = new Set<string>();
  broken: string | null = null;
  controls: { stored: StoredControls; writtenAt: number } | undefined;
  /** The last memory known to have been sent, and the last up to which all are known to have landed. */
  written = 0;
  confirmed = 0;
  /** The latest controls that any stamp knew of. */
  controlsAt = 0;
  readonly #trustedKeys: readonly string[];
  readonly #unchained = new Map<number, { text: string; storedAt: number }>();
  #head: Memory | null = null;

  constructor(trustedKeys: readonly string[]) {
    this.#trustedKeys = trustedKeys;
  }

  /** The memories that this source could hold, and that are still lacking. */
  lacking({ from, to, limit }: Source): number[] {
    return seqsIn({ from, to: Math.min(to, limit) }).filter((seq) => !this.found.has(seq));
  }

  take(source: Source, { blob_id: blobId, text }: Hit): void {
    // A blob that landed after the listing was read is left out, so that the result is of one moment.
    const blob = source.unseen.get(blobId);
    if (!blob) return;
    source.unseen.delete(blobId);
    const stamped = readStamped(source.namespace, text);
    if (!stamped || !this.#trustedKeys.includes(stamped.publicKey)) {
      if (stamped) this.untrustedKeys.add(stamped.publicKey);
      source.invalid.push(blob);
      return;
    }
    const { from, body } = stamped;
    this.confirmed = Math.max(this.confirmed, Math.min(stamped.confirmed, source.limit));
    this.written = Math.max(this.written, this.confirmed, Math.min(stamped.through, source.limit));
    this.controlsAt = Math.max(this.controlsAt, stamped.controlsAt);
    if (source.kind === 'controls') {
      this.controls = { stored: readControls(body), writtenAt: source.writtenAt ?? 0 };
      return;
    }
    const to = Math.min(stamped.to, source.limit);
    if (source.kind === 'mark' || to < from) return;
    const texts = source.kind === 'pack' ? unpack(body) : [body];
    const { id, storedAt, expiresAt } = blob;
    for (const [index, memory] of texts.slice(0, to - from + 1).entries()) {
      const seq = from + index;
      // A bus that was put back from a backup judges decisions again in the same era, and the later memory counts.
      if (storedAt < (this.#unchained.get(seq)?.storedAt ?? 0)) continue;
      this.#unchained.set(seq, { text: memory, storedAt });
      this.found.add(seq);
    }
    this.copies.push({ id, blobId, storedAt, expiresAt, from, to });
  }

  /** Moves what was taken into the history. No source that is read later may hold the same or earlier memories. */
  chain(): void {
    const inOrder = [...this.#unchained].sort(([a], [b]) => a - b);
    this.#unchained.clear();
    for (const [seq, { text }] of inOrder) {
      const memory = readMemory(text);
      const isNext = seq === this.history.count + 1;
      if (isNext) this.broken = breakInChain(this.#head, memory);
      if (isNext && !this.broken) {
        this.history.add(memory.text);
        this.#head = memory;
      } else if (memory.byAgent) {
        this.agentDigests.push(memory.digest);
      }
    }
  }
}
