import { type CoinAmount, DAY } from '@shadowright/core';
import { isDust } from '../classify/balances.ts';
import { amountToUse } from './amount.ts';
import type { Holdings, Job } from './builder.ts';
import { Purse } from './purse.ts';
import { type Split, splitsOf } from './splits.ts';

const MAX_U64 = 2n ** 64n - 1n;

/**
 * Brings the numbers in a precedent up to date. Pure inputs have no names, so they are known by their values:
 * what was split off or spent, a minimum near what came back, and a deadline just after the transaction's time.
 */
export class Resizing {
  readonly #job: Job;
  readonly #splits: Split[];
  readonly #before: bigint = 1n;
  readonly #after: bigint = 1n;
  /** Each amount that the precedent put in, and what it is now. */
  readonly #amounts = new Map<bigint, bigint>();

  constructor(job: Job, holdings: Holdings) {
    this.#job = job;
    this.#splits = splitsOf(job);
    const main = job.spent.find(({ coin }) => coin === job.action.coin);
    if (main) {
      const purse = new Purse(main.coin, holdings);
      this.#before = main.amount;
      this.#after = amountToUse(job, purse, main.amount);
      if (this.#after > purse.total) throw purse.shortOf(this.#after);
    }
    const spent = job.spent.filter((each) => each === main || !isDust(each));
    for (const { amount } of spent) this.#resize([amount]);
    for (const { coin, amounts } of this.#splits) {
      if (spent.some((each) => each.coin === coin)) this.#resize(amounts);
    }
  }

  /** How much the transaction must be handed: what it spends, or more if it splits off more and gets change. */
  amountFrom({ coin, total }: Purse): bigint {
    const net = this.#resized(this.#job.spent.find((each) => each.coin === coin)?.amount ?? 0n);
    const parts = this.#splits
      .filter((split) => split.direct && split.coin === coin)
      .flatMap(({ amounts }) => amounts);
    const gross = smaller(total, sum(parts.map((part) => this.#resized(part))));
    return gross > net ? gross : net;
  }

  scale(amount: bigint): bigint {
    return smaller(MAX_U64, (amount * this.#after) / this.#before);
  }

  /** The present value of a u64 argument. */
  update(value: bigint): bigint {
    if (this.#amounts.has(value)) return this.#resized(value);
    const { precedent, now, received } = this.#job;
    const ahead = Number(value) - precedent.at;
    if (ahead >= 0 && ahead <= DAY) return BigInt(Math.round(now) + ahead);
    const isLimitOf = ({ amount }: CoinAmount): boolean =>
      value * 2n >= amount && value * 10n <= amount * 11n;
    return received.some((each) => !isDust(each) && isLimitOf(each)) ? this.scale(value) : value;
  }

  #resized(amount: bigint): bigint {
    return this.#amounts.get(amount) ?? amount;
  }

  /** The parts of a split must still add up, so the last takes what rounding leaves. */
  #resize(parts: bigint[]): void {
    let rest = this.scale(sum(parts));
    for (const [index, part] of parts.entries()) {
      const isLast = index === parts.length - 1 && rest >= 0n;
      if (!this.#amounts.has(part)) this.#amounts.set(part, isLast ? rest : this.scale(part));
      rest -= this.#resized(part);
    }
  }
}

function sum(amounts: bigint[]): bigint {
  return amounts.reduce((total, amount) => total + amount, 0n);
}

function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}
