import { DAY, type Network } from '@shadowright/core';
import type { Copy } from '@shadowright/shared';
import PQueue from 'p-queue';
import { type Place, placeOf } from '../layout/place.ts';
import type { Listed } from '../relayer/answers.ts';
import { MAX_HITS, type RelayerClient } from '../relayer/client.ts';
import { RelayerError } from '../relayer/relayer-error.ts';

export type Blob = Omit<Copy, 'from' | 'to'>;

/** A namespace, and the blobs that the relayer lists in it, by id. */
export interface ListedNamespace extends Place {
  namespace: string;
  blobs: Map<string, Blob>;
}

/** The shortest life that the relayer gives a memory, for when it has not said yet. */
export function shortestLifeMs(network: Network): number {
  return (network === 'testnet' ? 4 : 28) * DAY;
}

/** The relayer's listing, followed by its cursor. It has no texts, but says what a recall must return. */
export class Listing {
  readonly #network: Network;
  readonly #onlyWallet: string | undefined;
  readonly #refreshes = new PQueue({ concurrency: 1 });
  readonly #names = new Map<string, string>();
  readonly #namespaces = new Map<string, Map<string, ListedNamespace>>();
  readonly #namespaceOfBlob = new Map<string, ListedNamespace>();
  #cursor: string | null | undefined;
  /** False until the listing has been read to its end once. */
  isRead = false;

  constructor(network: Network, onlyWallet?: string) {
    this.#network = network;
    this.#onlyWallet = onlyWallet;
  }

  /** Reads what has changed. It costs no points. */
  refresh(client: RelayerClient): Promise<void> {
    return this.#refreshes.add(async () => {
      let unseen: Set<string> | undefined;
      let cursor = this.#cursor;
      for (let hasMore = true; hasMore; ) {
        const page = await client.listMemories(cursor);
        if (page.must_resync) {
          // Taking this page for the last would pass part of the listing off as the whole.
          if (unseen) throw new RelayerError('Walrus Memory broke off its listing twice in a row.');
          unseen = new Set(this.#namespaceOfBlob.keys());
          cursor = undefined;
          continue;
        }
        if (page.memories.some((row) => !this.#nameOf(row))) await this.#learnNames(client, page.memories);
        for (const row of page.memories) {
          this.#note(row);
          unseen?.delete(row.memory_id);
        }
        for (const id of page.deleted) this.#drop(id);
        cursor = page.next_cursor ?? cursor;
        if (!unseen) this.#cursor = cursor;
        hasMore = page.has_more;
      }
      for (const id of unseen ?? []) this.#drop(id);
      this.#cursor = cursor;
      this.isRead = true;
    });
  }

  wallets(): Iterable<string> {
    return this.#namespaces.keys();
  }

  namespacesOf(wallet: string): ListedNamespace[] {
    return [...(this.#namespaces.get(wallet)?.values() ?? [])];
  }

  /** Whether duplicates have filled this blob's namespace beyond what one recall returns. */
  isCrowded(id: string): boolean {
    const listed = this.#namespaceOfBlob.get(id);
    return listed !== undefined && listed.blobs.size > MAX_HITS;
  }

  blob(id: string): Blob | undefined {
    return this.#namespaceOfBlob.get(id)?.blobs.get(id);
  }

  /** Keeps a long run's memory in step with what is still on Walrus. A wallet with nothing left keeps its traces. */
  dropLapsed(now: number): void {
    for (const [id, listed] of this.#namespaceOfBlob)
      if ((listed.blobs.get(id)?.expiresAt ?? 0) <= now) this.#drop(id);
    for (const namespaces of this.#namespaces.values()) {
      const empty = [...namespaces.values()].filter(({ blobs }) => blobs.size === 0);
      if (empty.length < namespaces.size) for (const { namespace } of empty) namespaces.delete(namespace);
    }
  }

  #note(row: Listed): void {
    const { memory_id: id, blob_id: blobId, created_at: storedAt } = row;
    const namespace = this.#nameOf(row) ?? '';
    const place = placeOf(this.#network, namespace);
    if (!place || place.wallet !== (this.#onlyWallet ?? place.wallet)) return;
    const namespaces = this.#namespaces.get(place.wallet) ?? new Map<string, ListedNamespace>();
    const listed = namespaces.get(namespace) ?? { ...place, namespace, blobs: new Map() };
    this.#namespaces.set(place.wallet, namespaces.set(namespace, listed));
    this.#drop(id);
    if (row.status !== 'active' || !blobId) return;
    listed.blobs.set(id, {
      id,
      blobId,
      storedAt,
      expiresAt: row.expires_at ?? storedAt + shortestLifeMs(this.#network),
    });
    this.#namespaceOfBlob.set(id, listed);
  }

  #drop(id: string): void {
    this.#namespaceOfBlob.get(id)?.blobs.delete(id);
    this.#namespaceOfBlob.delete(id);
  }

  /** A namespace's id has so far been its name, but the relayer does not promise it. */
  #nameOf({ namespace_id: id }: Listed): string | undefined {
    return id.startsWith('shadowright/') ? id : this.#names.get(id);
  }

  async #learnNames(client: RelayerClient, rows: readonly Listed[]): Promise<void> {
    for (let page = await client.listNamespaces(); ; page = await client.listNamespaces(page.next_cursor)) {
      for (const { id, name } of page.namespaces) this.#names.set(id, name);
      if (!page.has_more) break;
    }
    for (const row of rows) if (!this.#nameOf(row)) this.#names.set(row.namespace_id, row.namespace_id);
  }
}
