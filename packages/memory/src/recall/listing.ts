import type { Blob } from '@shadowright/shared';
import PQueue from 'p-queue';
import { type Place, placeOf } from '../layout/place.ts';
import type { Listed } from '../relayer/answers.ts';
import { MAX_HITS, type RelayerClient } from '../relayer/client.ts';
import { RelayerError } from '../relayer/relayer-error.ts';
import type { WalrusSettings } from '../settings.ts';
import { Aliases } from './aliases.ts';
import { BlobTable, type ListedBlob } from './blob-table.ts';
import { expiryOf } from './expiry.ts';

/** A namespace, and the blobs that the relayer lists in it, by id. Lapsed ones are listed until they are forgotten. */
export interface ListedNamespace extends Place {
  namespace: string;
  wallet: string;
  blobs: Map<string, ListedBlob>;
}

/** The relayer's listing, followed by its cursor. It has no texts, but says what a recall must return. */
export class Listing {
  /** False until the listing has been read to its end once. */
  isRead = false;
  readonly #settings: WalrusSettings;
  readonly #onlyWallet: string | undefined;
  readonly #aliases: Aliases;
  readonly #refreshes = new PQueue({ concurrency: 1 });
  readonly #names = new Map<string, string>();
  readonly #blobs = new BlobTable();
  #cursor: string | null | undefined;

  constructor(settings: WalrusSettings, onlyWallet?: string) {
    this.#settings = settings;
    this.#onlyWallet = onlyWallet;
    this.#aliases = new Aliases(settings);
  }

  /** What the listed blobs take of the account's quota. */
  get bytes(): number {
    return this.#blobs.bytes;
  }

  /** Reads what has changed. It costs no points, except for wallets that a former delegate key wrote. */
  refresh(client: RelayerClient): Promise<void> {
    return this.#refreshes.add(async () => {
      let isResyncing = false;
      let cursor = this.#cursor;
      for (let hasMore = true; hasMore; ) {
        const page = await client.listMemories(cursor);
        if (page.must_resync) {
          // Taking this page for the last would pass part of the listing off as the whole.
          if (isResyncing) throw new RelayerError('Walrus Memory broke off its listing twice in a row.');
          isResyncing = true;
          this.#blobs.startRound();
          cursor = undefined;
          continue;
        }
        if (page.memories.some((row) => !this.#nameOf(row))) await this.#learnNames(client, page.memories);
        for (const row of page.memories) await this.#note(client, row);
        for (const id of page.deleted) this.#blobs.drop(id);
        cursor = page.next_cursor ?? cursor;
        if (!isResyncing) this.#cursor = cursor;
        hasMore = page.has_more;
      }
      if (isResyncing) this.#blobs.dropEarlierRounds();
      this.#cursor = cursor;
      this.isRead = true;
    });
  }

  wallets(): Iterable<string> {
    return this.#blobs.wallets();
  }

  namespacesOf(wallet: string): ListedNamespace[] {
    return [...Map.groupBy(this.#blobs.of(wallet), ({ namespace }) => namespace)].flatMap(
      ([namespace, rows]) => {
        const place = placeOf(this.#settings.network, namespace);
        return place ? { ...place, namespace, wallet, blobs: new Map(rows.map((row) => [row.id, row])) } : [];
      },
    );
  }

  /** Whether duplicates have filled this blob's namespace beyond what one recall returns. */
  isCrowded(id: string): boolean {
    const listed = this.#blobs.find(id);
    return listed !== undefined && this.#blobs.countBeside(listed) > MAX_HITS;
  }

  blob(id: string): Blob | undefined {
    const listed = this.#blobs.find(id);
    return listed && { id, blobId: listed.blobId, storedAt: listed.storedAt, expiresAt: listed.expiresAt };
  }

  /** Removes a namespace from the relayer's index. */
  async forget(client: RelayerClient, { wallet, namespace }: ListedNamespace): Promise<void> {
    await client.forget(namespace);
    this.#blobs.dropNamespace(wallet, namespace);
  }

  async #note(client: RelayerClient, row: Listed): Promise<void> {
    const { network } = this.#settings;
    const { memory_id: id, blob_id: blobId, created_at: storedAt } = row;
    const namespace = this.#nameOf(row) ?? '';
    const place = placeOf(network, namespace);
    if (!place) return;
    const blob = { id, blobId, storedAt, bytes: row.size ?? 0, ...expiryOf(network, row) };
    const wallet = await this.#aliases.walletOf(client, place.alias, namespace, blob);
    if (wallet && wallet === (this.#onlyWallet ?? wallet)) this.#blobs.add({ ...blob, wallet, namespace });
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
