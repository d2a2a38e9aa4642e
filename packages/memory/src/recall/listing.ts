import type { Blob } from '@shadowright/shared';
import PQueue from 'p-queue';
import { type Place, placeOf } from '../layout/place.ts';
import type { Listed } from '../relayer/answers.ts';
import { MAX_HITS, type RelayerClient } from '../relayer/client.ts';
import { RelayerError } from '../relayer/relayer-error.ts';
import type { WalrusSettings } from '../settings.ts';
import { Aliases } from './aliases.ts';
import { expiryOf } from './expiry.ts';

export interface ListedBlob extends Blob {
  /** The latest that it lapses. */
  goneAt: number;
  bytes: number;
}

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
  /** What the listed blobs take of the account's quota. */
  bytes = 0;
  readonly #settings: WalrusSettings;
  readonly #onlyWallet: string | undefined;
  readonly #aliases: Aliases;
  readonly #refreshes = new PQueue({ concurrency: 1 });
  readonly #names = new Map<string, string>();
  readonly #byWallet = new Map<string, Map<string, ListedNamespace>>();
  readonly #byBlob = new Map<string, ListedNamespace>();
  #cursor: string | null | undefined;

  constructor(settings: WalrusSettings, onlyWallet?: string) {
    this.#settings = settings;
    this.#onlyWallet = onlyWallet;
    this.#aliases = new Aliases(settings);
  }

  /** Reads what has changed. It costs no points, except for wallets that a former delegate key wrote. */
  refresh(client: RelayerClient): Promise<void> {
    return this.#refreshes.add(async () => {
      let unseen: Set<string> | undefined;
      let cursor = this.#cursor;
      for (let hasMore = true; hasMore; ) {
        const page = await client.listMemories(cursor);
        if (page.must_resync) {
          // Taking this page for the last would pass part of the listing off as the whole.
          if (unseen) throw new RelayerError('Walrus Memory broke off its listing twice in a row.');
          unseen = new Set(this.#byBlob.keys());
          cursor = undefined;
          continue;
        }
        if (page.memories.some((row) => !this.#nameOf(row))) await this.#learnNames(client, page.memories);
        for (const row of page.memories) {
          await this.#note(client, row);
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
    return this.#byWallet.keys();
  }

  namespacesOf(wallet: string): ListedNamespace[] {
    return [...(this.#byWallet.get(wallet)?.values() ?? [])];
  }

  /** Whether duplicates have filled this blob's namespace beyond what one recall returns. */
  isCrowded(id: string): boolean {
    return (this.#byBlob.get(id)?.blobs.size ?? 0) > MAX_HITS;
  }

  blob(id: string): Blob | undefined {
    const listed = this.#byBlob.get(id)?.blobs.get(id);
    return listed && { id, blobId: listed.blobId, storedAt: listed.storedAt, expiresAt: listed.expiresAt };
  }

  /** Removes a namespace from the relayer's index. */
  async forget(client: RelayerClient, { namespace, blobs }: ListedNamespace): Promise<void> {
    await client.forget(namespace);
    for (const id of blobs.keys()) this.#drop(id);
  }

  async #note(client: RelayerClient, row: Listed): Promise<void> {
    const { network } = this.#settings;
    const { memory_id: id, blob_id: blobId, created_at: storedAt } = row;
    const namespace = this.#nameOf(row) ?? '';
    const place = placeOf(network, namespace);
    if (!place) return;
    const blob = { id, blobId, storedAt, bytes: row.size ?? 0, ...expiryOf(network, row) };
    const wallet = await this.#aliases.walletOf(client, place.alias, namespace, blob);
    if (!wallet || wallet !== (this.#onlyWallet ?? wallet)) return;
    this.#drop(id);
    const namespaces = this.#byWallet.get(wallet) ?? new Map<string, ListedNamespace>();
    const listed = namespaces.get(namespace) ?? { ...place, namespace, wallet, blobs: new Map() };
    this.#byWallet.set(wallet, namespaces.set(namespace, listed));
    this.#byBlob.set(id, listed);
    listed.blobs.set(id, blob);
    this.bytes += blob.bytes;
  }

  #drop(id: string): void {
    const listed = this.#byBlob.get(id);
    if (!listed) return;
    this.bytes -= listed.blobs.get(id)?.bytes ?? 0;
    this.#byBlob.delete(id);
    listed.blobs.delete(id);
    const namespaces = this.#byWallet.get(listed.wallet);
    if (listed.blobs.size === 0) namespaces?.delete(listed.namespace);
    if (namespaces?.size === 0) this.#byWallet.delete(listed.wallet);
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
