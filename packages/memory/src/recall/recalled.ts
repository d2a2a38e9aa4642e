import { type Memory, readMemory } from '@shadowright/core';
import type { Copy } from '@shadowright/shared';
import { unpack } from '../layout/pack.ts';
import { seqsIn } from '../layout/place.ts';
import { readStamped } from '../layout/stamp.ts';
import type { Hit } from '../relayer/answers.ts';
import type { Blob, ListedNamespace } from './listing.ts';

/** A listed as one recall sees it. */
export interface Source extends Omit<ListedNamespace, 'blobs'> {
  /** The last memory that no later era overrules and that the caller wants. */
  limit: number;
  /** Listed and not yet recalled, by blob id. */
  unseen: Map<string, Blob>;
  /** Blobs that came back without a good stamp. */
  invalid: Blob[];
  attempts: number;
}

/** What the recalls of one wallet have brought so far. */
export class Recalled {
  readonly memories = new Map<number, Memory>();
  readonly copies: Copy[] = [];
  /** Keys that stamped something here, and that are not trusted. */
  readonly untrustedKeys = new Set<string>();
  /** The last memory known to have been sent, and the last up to which all are known to have landed. */
  written = 0;
  confirmed = 0;
  readonly #trustedKeys: readonly string[];
  readonly #storedAt = new Map<number, number>();

  constructor(trustedKeys: readonly string[]) {
    this.#trustedKeys = trustedKeys;
  }

  /** The memories that this source could hold, and that are still lacking. */
  lacking({ from, to, limit }: Source): number[] {
    return seqsIn({ from, to: Math.min(to, limit) }).filter((seq) => !this.memories.has(seq));
  }

  async take(source: Source, { blob_id: blobId, text }: Hit): Promise<void> {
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
    const to = Math.min(stamped.to, source.limit);
    if (source.kind === 'mark' || to < from) return;
    const texts = source.kind === 'pack' ? await unpack(body) : [body];
    for (const memory of texts.slice(0, to - from + 1).map(readMemory)) {
      // A bus that was put back from a backup judges decisions again in the same era, and its word is the later.
      if (blob.storedAt < (this.#storedAt.get(memory.seq) ?? 0)) continue;
      this.#storedAt.set(memory.seq, blob.storedAt);
      this.memories.set(memory.seq, memory);
    }
    this.copies.push({ ...blob, from, to });
  }
}
