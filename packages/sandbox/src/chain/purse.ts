import type { Transaction, TransactionObjectArgument } from '@mysten/sui/transactions';
import { SUI } from '@shadowright/core';
import { Rejection } from './rejection.ts';
import type { World } from './world.ts';

/** What one address holds, for building its transactions. */
export class Purse {
  readonly address: string;
  readonly #world: World;

  constructor(address: string, world: World) {
    this.address = address;
    this.#world = world;
  }

  balance(coin = SUI): bigint {
    const { inObjects, atAddress } = this.#world.balance(this.address, coin);
    return inObjects + atAddress;
  }

  /** The id of an object of this type that it owns. */
  object(type: string): string {
    const found = this.#world.ownedBy(this.address).find((object) => object.type === type);
    if (!found) throw new Rejection(`${this.address} owns no ${type}`);
    return found.id;
  }

  /** Adds the commands that make a coin of this amount, from coin objects or else the address balance. */
  coin(tx: Transaction, coin: string, amount: bigint): TransactionObjectArgument {
    const { inObjects, atAddress } = this.#world.balance(this.address, coin);
    if (inObjects < amount && atAddress >= amount)
      return tx.moveCall({
        target: '0x2::coin::redeem_funds',
        typeArguments: [coin],
        arguments: [tx.withdrawal({ amount, type: coin })],
      });
    if (coin === SUI) return tx.splitCoins(tx.gas, [amount])[0];
    const [first, ...others] = this.#world.coinsOf(this.address, coin).map(({ id }) => tx.object(id));
    if (!first) throw new Rejection(`${this.address} has no ${coin}`);
    if (others.length > 0) tx.mergeCoins(first, others);
    return inObjects === amount ? first : tx.splitCoins(first, [amount])[0];
  }
}
