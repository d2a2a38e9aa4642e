import { DAY, type Network } from '@shadowright/core';
import type { Copy } from '@shadowright/shared';
import pLimit from 'p-limit';
import { type Place, placeOf } from '../layout/place.ts';
import type { Listed } from '../relayer/answers.ts';
import { MAX_HITS, type RelayerClient } from '../relayer/client.ts';
import { RelayerError } from '../relayer/relayer-error.ts';

export type Blob = Omit<Copy, 'from' | 'to'>;

/** A namespace, and the blobs that the relayer lists in it, by id. */
export interface Shelf extends Place {
  namespace: string;
  blobs: Map<string, Blob>;
}

/** The shortest life that the relayer gives a memory, for when it has not said yet. */
export function shortestLifeMs(network: Network): number {
  return (network === 'testnet' ? 4 : 28) * DAY;
}

/** The relayer's listing, followed by its cursor. It has no texts, but says what a recall must return. */
export class Catalogue {
  readonly #network: Network;
  readonly #onlyWallet: string | undefined;
  readonly #inTurn = pLimit(1);
  readonly #names = new Map<string, string>();
  readonly #shelves = new Map<string, Map<string, Shelf>>();
  readonly #shelfOfBlob = new Map<string, Shelf>();
  #cursor: string | null | undefined;
  /** False until the listing has been read to its end once. */
  isRead = false;

  constructor(network: Network, onlyWallet?: string) {
    this.#network = network;
    this.#onlyWallet = onlyWallet;
  }

  /** Reads what has changed. It costs no points. */
  refresh(client: RelayerClient): Promise<void> {
    return this.#inTurn(async () => {
      let unseen: Set<string> | undefined;
      let cursor = this.#cursor;
      for (let hasMore = true; hasMore; ) {
        const page = await client.listMemories(cursor);
        if (page.must_resync) {
          // Taking this page for the last would pass part of the listing off as the whole.
          if (unseen) throw new RelayerError('Walrus Memory broke off its listing twice in a row.');
          unseen = new Set(this.#shelfOfBlob.keys());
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
    return this.#shelves.keys();
  }

  shelvesOf(wallet: string): Shelf[] {
    return [...(this.#shelves.get(wallet)?.values() ?? [])];
  }

  /** Whether duplicates have filled this blob's namespace beyond what one recall returns. */
  isCrowded(id: string): boolean {
    const shelf = this.#shelfOfBlob.get(id);
    return shelf !== undefined && shelf.blobs.size > MAX_HITS;
  }

  blob(id: string): Blob | undefined {
    return this.#shelfOfBlob.get(id)?.blobs.get(id);
  }

  /** Keeps a long run's memory in step with what is still on Walrus. A wallet with nothing left keeps its traces. */
  dropLapsed(now: number): void {
    for (const [id, shelf] of this.#shelfOfBlob)
      if ((shelf.blobs.get(id)?.expiresAt ?? 0) <= now) this.#drop(id);
    for (const shelves of this.#shelves.values()) {
      const empty = [...shelves.values()].filter(({ blobs }) => blobs.size === 0);
      if (empty.length < shelves.size) for (const { namespace } of empty) shelves.delete(namespace);
    }
  }

  #note(row: Listed): void {
    const { memory_id: id, blob_id: blobId, created_at: storedAt } = row;
    const namespace = this.#nameOf(row) ?? '';
    const place = placeOf(this.#network, namespace);
    if (!place || place.wallet !== (this.#onlyWallet ?? place.wallet)) return;
    const shelves = this.#shelves.get(place.wallet) ?? new Map<string, Shelf>();
    const shelf = shelves.get(namespace) ?? { ...place, namespace, blobs: new Map() };
    this.#shelves.set(place.wallet, shelves.set(namespace, shelf));
    this.#drop(id);
    if (row.status !== 'active' || !blobId) return;
    shelf.blobs.set(id, {
      id,
      blobId,
      storedAt,
      expiresAt: row.expires_at ?? storedAt + shortestLifeMs(this.#network),
    });
    this.#shelfOfBlob.set(id, shelf);
  }

  #drop(id: string): void {
    this.#shelfOfBlob.get(id)?.blobs.delete(id);
    this.#shelfOfBlob.delete(id);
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
