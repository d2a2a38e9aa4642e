import { createHmac, createSecretKey, type KeyObject } from 'node:crypto';
import type { Bus } from '@shadowright/bus';
import { decrypt, encrypt, InputError } from '@shadowright/core';
import { type Tombstone, tombstones } from '../topics/tombstones.ts';
import type { Keyring } from './keyring.ts';

const SECRET = 'forget-secret';
/** The owner of a forgotten wallet must be able to sign in, to watch it again. */
const SIGN_IN_KINDS = ['challenge', 'credential'];
/** A key is about the wallet in its first part, or in its second if the message was set aside. */
const WALLET_IN_KEY = /^(?:[\w-]+\.)??(0x[0-9a-f]{64})(?:\.|$)/;

interface KeyedCache {
  keys(): Iterable<string>;
  delete(key: string): unknown;
}

/** The wallets that were forgotten, as this process knows them. It keeps them off the bus and out of the caches. */
export class Forgotten {
  readonly #bus: Bus;
  readonly #keys: Keyring;
  readonly #tombstones = new Map<string, Tombstone>();
  readonly #caches = new Set<KeyedCache>();
  readonly #unkeyedCaches = new Set<{ clear(): void }>();
  readonly #lists = new Set<() => Iterable<string>>();
  /** Addresses by hash, until their purge has ended. */
  readonly #purging = new Map<string, string>();
  #secret: KeyObject | undefined;

  constructor(bus: Bus, keys: Keyring) {
    this.#bus = bus;
    this.#keys = keys;
  }

  async follow(): Promise<void> {
    await this.#bus.mirror(tombstones, (hash, tombstone) => tombstone && this.#note(hash, tombstone));
    if (this.#tombstones.values().some(({ keyId }) => keyId !== this.#keyId())) {
      throw new InputError(
        `The key ${SECRET} is not the one that wallets were forgotten under, so they could be watched again unpaused. Put the old file back in KEYS_DIR.`,
      );
    }
    this.#bus.guardWrites((kind, key) => this.#refuses(kind, key));
  }

  /** It may lag the bus by a moment. Defined also for a wallet that is watched again. */
  find(wallet: string): Tombstone | undefined {
    return this.#tombstones.size > 0 ? this.#tombstones.get(this.#hashOf(wallet)) : undefined;
  }

  /** As the bus has it now. */
  read(wallet: string): Promise<Tombstone | undefined> {
    return this.#bus.get(tombstones, this.#hashOf(wallet));
  }

  async write(wallet: string, facts: Omit<Tombstone, 'keyId'>): Promise<void> {
    const hash = this.#hashOf(wallet);
    const encrypted = facts.state === 'purging' ? encrypt(this.#key(), hash, wallet) : undefined;
    const tombstone = { ...facts, encrypted, keyId: this.#keyId() };
    await this.#bus.put(tombstones, hash, tombstone);
    this.#note(hash, tombstone);
  }

  /** The address in a tombstone that is `purging`. */
  walletIn(hash: string, { encrypted }: Tombstone): string | undefined {
    return encrypted && decrypt(this.#key(), hash, encrypted);
  }

  /** Has a wallet's entries dropped from a cache when it is forgotten. Its keys name the wallet as the bus's do. */
  dropFrom<Cache extends KeyedCache>(cache: Cache, until?: AbortSignal): Cache {
    this.#caches.add(cache);
    until?.addEventListener('abort', () => this.#caches.delete(cache));
    return cache;
  }

  /** Has a cache emptied when any wallet is forgotten, because its keys do not say whose an entry is. */
  clearOnForgetting<Cache extends { clear(): void }>(cache: Cache): Cache {
    this.#unkeyedCaches.add(cache);
    return cache;
  }

  /** Names the wallets in a mirror, so that one can be found and evicted even if only its hash was heard of. */
  searchIn(wallets: () => Iterable<string>): void {
    this.#lists.add(wallets);
  }

  #note(hash: string, tombstone: Tombstone): void {
    const before = this.#tombstones.get(hash);
    const isSameOccasion = before?.at === tombstone.at;
    // This process's own writes come back through the mirror, and may do so after a later one.
    if (isSameOccasion && progressOf(before) >= progressOf(tombstone)) return;
    this.#tombstones.set(hash, tombstone);
    if (tombstone.keyId !== this.#keyId() || (isSameOccasion && before.state === 'forgotten')) return;

    let wallet = this.walletIn(hash, tombstone) ?? this.#purging.get(hash);
    // A replica that was cut off during the purge never learnt the address, and finds it by its hash.
    for (const cache of this.#caches) {
      for (const key of [...cache.keys()]) {
        const named = WALLET_IN_KEY.exec(key)?.[1];
        if (!named || (wallet ? named !== wallet : this.#hashOf(named) !== hash)) continue;
        wallet = named;
        cache.delete(key);
      }
    }
    // Once it is watched again, a mirror may hold its new notes.
    if (tombstone.state === 'forgotten') wallet ??= this.#listedAs(hash);
    for (const cache of this.#unkeyedCaches) cache.clear();
    if (wallet) this.#bus.evict(wallet);
    if (wallet && tombstone.state === 'purging') this.#purging.set(hash, wallet);
    else this.#purging.delete(hash);
  }

  #listedAs(hash: string): string | undefined {
    return this.#lists
      .values()
      .flatMap((wallets) => wallets())
      .find((wallet) => this.#hashOf(wallet) === hash);
  }

  #refuses(kind: string, key: string): false | Promise<boolean> {
    const wallet = this.#tombstones.size > 0 && WALLET_IN_KEY.exec(key)?.[1];
    if (!wallet || (this.find(wallet)?.state ?? 'watched-again') === 'watched-again') return false;
    // Another replica may have begun to watch it again a moment ago.
    return this.read(wallet).then(
      (now) => now?.state === 'purging' || (now?.state === 'forgotten' && !SIGN_IN_KINDS.includes(kind)),
    );
  }

  #hashOf(text: string): string {
    return createHmac('sha256', this.#key()).update(text).digest('hex');
  }

  #keyId(): string {
    return this.#hashOf('key id').slice(0, 8);
  }

  #key(): KeyObject {
    this.#secret ??= createSecretKey(this.#keys.secret(SECRET), 'hex');
    return this.#secret;
  }
}

function progressOf({ state }: Tombstone): number {
  return ['purging', 'forgotten', 'watched-again'].indexOf(state);
}
