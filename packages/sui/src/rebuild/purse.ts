import { SUI } from '@shadowright/core';
import { z } from 'zod';
import { coinObjectType } from '../move-types.ts';
import { describeAmount } from '../protocols/coins.ts';
import { integer } from '../read/fields.ts';
import type { Argument } from '../read/program.ts';
import { type Holdings, type Needs, RebuildError } from './builder.ts';
import { type Draft, GAS } from './draft.ts';

/** Kept back for gas when the amount is "all there is": 0.02 SUI. */
const GAS_RESERVE = 20_000_000n;

const coinSchema = z.object({ balance: integer });

/** SUI is split from the gas coin, whose objects the node selects. */
export function needsToSpend(coins: string[]): Pick<Needs, 'balances' | 'objects'> {
  return { balances: coins, objects: coins.filter((coin) => coin !== SUI).map(coinObjectType) };
}

/** The wallet's funds in one coin, whether they lie in coin objects or in its address balance. */
export class Purse {
  readonly coin: string;
  readonly addressBalance: bigint;
  readonly total: bigint;
  /** Largest first. */
  readonly #objects: { id: string; balance: bigint }[];

  constructor(coin: string, holdings: Holdings) {
    const { coinBalance = 0n, addressBalance = 0n } = holdings.balances.get(coin) ?? {};
    this.coin = coin;
    this.addressBalance = addressBalance;
    this.#objects = (holdings.objects.get(coinObjectType(coin)) ?? [])
      .map(({ id, json }) => ({ id, balance: coinSchema.safeParse(json).data?.balance ?? 0n }))
      .sort((a, b) => Number(b.balance - a.balance));
    const inObjects = this.#objects.reduce((sum, { balance }) => sum + balance, 0n);
    this.total = addressBalance + (coin === SUI ? coinBalance : inObjects);
  }

  get spendable(): bigint {
    return this.coin === SUI ? this.total - GAS_RESERVE : this.total;
  }

  /** As much of `wanted` as can be spent. */
  upTo(wanted: bigint): bigint {
    const { spendable } = this;
    if (spendable <= 0n) throw this.shortOf(wanted);
    return wanted < spendable ? wanted : spendable;
  }

  shortOf(wanted: bigint): RebuildError {
    const [needs, holds] = [wanted, this.total].map((amount) => describeAmount(this.coin, amount));
    const gas = this.coin === SUI ? ' and gas' : '';
    return new RebuildError(
      'would-fail',
      `Insufficient balance: it needs ${needs}${gas}, and the wallet holds ${holds}.`,
    );
  }

  /** A new coin of exactly this amount, which the transaction must use up. */
  take(draft: Draft, amount: bigint): Argument {
    if (amount === 0n) return draft.framework('coin::zero', this.coin);
    const source = amount > this.addressBalance ? this.open(draft, amount) : undefined;
    if (!source) return this.#withdraw(draft, amount);
    return { ...draft.add({ splitCoins: { coin: source, amounts: [draft.u64(amount)] } }), subresult: 0 };
  }

  /** One of the wallet's own coins, filled to at least this amount. Undefined if it has no coin object. */
  open(draft: Draft, atLeast: bigint): Argument | undefined {
    if (atLeast > this.total) throw this.shortOf(atLeast);
    if (this.coin === SUI) return this.#gas(draft, atLeast);
    const [largest, ...others] = this.#objects;
    if (!largest) return undefined;
    const coin = draft.object(largest.id);
    const coinsToMerge: Argument[] = [];
    let missing = atLeast - largest.balance;
    for (const { id, balance } of others) {
      if (missing <= 0n) break;
      coinsToMerge.push(draft.object(id));
      missing -= balance;
    }
    if (missing > 0n) coinsToMerge.push(this.#withdraw(draft, missing));
    if (coinsToMerge.length > 0) draft.add({ mergeCoins: { coin, coinsToMerge } });
    return coin;
  }

  /** The gas coin, topped up from the address balance where the coin objects alone would fall short. */
  #gas(draft: Draft, atLeast: bigint): Argument {
    const inObjects = this.total - this.addressBalance;
    if (inObjects > 0n && this.addressBalance > 0n && inObjects < atLeast + GAS_RESERVE) {
      draft.add({ mergeCoins: { coin: GAS, coinsToMerge: [this.#withdraw(draft, this.addressBalance)] } });
    }
    return GAS;
  }

  #withdraw(draft: Draft, amount: bigint): Argument {
    return draft.framework('coin::redeem_funds', this.coin, draft.withdrawal(this.coin, amount));
  }
}
