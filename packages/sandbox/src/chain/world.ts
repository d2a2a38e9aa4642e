import { coinObjectType } from '../move/mainnet.ts';
import { madeUpAddress, madeUpDigest } from '../random.ts';
import type { AllowanceState } from './allowance-state.ts';
import { Packages } from './packages.ts';

export const SHARED = 'shared';

/** What a pool, vault or market pays. No transaction changes it, so no wallet depends on another. */
export interface Terms {
  /** The two coins that it trades, and how much of the second equals how much of the first. */
  pair?: { a: string; b: string; perA: [b: bigint, a: bigint] };
  /** What a claim pays, in turn by epoch. */
  rewards?: { coin: string; amounts: readonly bigint[] };
}

export interface SuiObject {
  id: string;
  type: string;
  version: number;
  /** An address, or `SHARED`. */
  owner: string;
  /** Set on coins. */
  coin?: string;
  /** A coin's balance, or a stake's principal. */
  amount: bigint;
  /** Set on stakes. */
  validator?: string;
  terms?: Terms;
  /** Set on allowances, the only shared objects that change. */
  allowance?: AllowanceState;
  /** Set on an allowance's cap: the allowance that it revokes. */
  capOf?: string;
  /** The version at which a transaction shared it. Those that were shared from the start have 1. */
  sharedAt?: number;
}

export interface ObjectRef {
  objectId: string;
  version: string;
  digest: string;
}

export interface CoinMetadata {
  symbol: string;
  name: string;
  decimals: number;
}

export interface Balance {
  coin: string;
  inObjects: bigint;
  atAddress: bigint;
}

export function refOf({ id, version }: SuiObject): ObjectRef {
  return { objectId: id, version: String(version), digest: madeUpDigest(id, version) };
}

/** The chain's present state. */
export class World {
  readonly packages = new Packages();
  readonly coins = new Map<string, CoinMetadata>();
  /** SuiNS names, as `name.sui`, and their addresses. */
  readonly names = new Map<string, string>();
  /** False on a network whose protocol is older than allowances. */
  allowancesEnabled = true;
  readonly #objects = new Map<string, SuiObject>();
  readonly #owned = new Map<string, Map<string, SuiObject>>();
  readonly #funds = new Map<string, Map<string, bigint>>();
  readonly #minted = new Map<string, number>();

  object(id: string): SuiObject | undefined {
    return this.#objects.get(id);
  }

  ownedBy(owner: string): SuiObject[] {
    return [...(this.#owned.get(owner)?.values() ?? [])];
  }

  put(object: SuiObject): void {
    this.remove(object.id);
    this.#objects.set(object.id, object);
    this.#owned.set(object.owner, (this.#owned.get(object.owner) ?? new Map()).set(object.id, object));
  }

  remove(id: string): void {
    this.#owned.get(this.#objects.get(id)?.owner ?? '')?.delete(id);
    this.#objects.delete(id);
  }

  /** Makes an object out of nothing, and gives its id. */
  mint(owner: string, type: string, rest: Partial<SuiObject> = {}): string {
    const count = (this.#minted.get(owner) ?? 0) + 1;
    this.#minted.set(owner, count);
    const object = { id: madeUpAddress(owner, count), type, owner, version: 1, amount: 0n, ...rest };
    this.put(object);
    return object.id;
  }

  mintCoin(owner: string, coin: string, amount: bigint): string {
    return this.mint(owner, coinObjectType(coin), { coin, amount });
  }

  /** Changes an address balance, which is held without any coin object. */
  credit(owner: string, coin: string, change: bigint): void {
    const funds = this.#funds.get(owner) ?? new Map<string, bigint>();
    this.#funds.set(owner, funds.set(coin, (funds.get(coin) ?? 0n) + change));
  }

  funds(owner: string, coin: string): bigint {
    return this.#funds.get(owner)?.get(coin) ?? 0n;
  }

  coinsOf(owner: string, coin: string): SuiObject[] {
    return this.ownedBy(owner).filter((object) => object.coin === coin);
  }

  balance(owner: string, coin: string): Balance {
    return { coin, inObjects: total(this.coinsOf(owner, coin)), atAddress: this.funds(owner, coin) };
  }

  balances(owner: string): Balance[] {
    const held = this.ownedBy(owner).flatMap((object) => object.coin ?? []);
    return [...new Set([...held, ...(this.#funds.get(owner)?.keys() ?? [])])]
      .sort()
      .map((coin) => this.balance(owner, coin))
      .filter(({ inObjects, atAddress }) => inObjects + atAddress > 0n);
  }
}

export function total(coins: readonly { amount: bigint }[]): bigint {
  return coins.reduce((sum, { amount }) => sum + amount, 0n);
}
