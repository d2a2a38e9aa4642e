import { amountOf, CLOCK_UNITS_MS, type CoinAmount, DAY, isNearOutput } from '@shadowright/core';
import { isDust } from '../classify/balances.ts';
import { signatureOf } from '../protocols/table.ts';
import { callsOf } from '../read/program.ts';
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
  /** The inputs that the protocol table knows for minimum outputs. */
  readonly #minimums: Set<number | undefined>;
  readonly #before: bigint = 1n;
  readonly #after: bigint = 1n;
  /** Each amount that the precedent put in, and what it is now. */
  readonly #amounts = new Map<bigint, bigint>();

  constructor(job: Job, holdings: Holdings) {
    this.#job = job;
    this.#splits = splitsOf(job);
    this.#minimums = minimumsOf(job);
    const main = job.spent.find(({ coin }) => coin === job.action.coin);
    if (main) {
      const purse = new Purse(main.coin, holdings);
      this.#before = main.amount;
      this.#after = amountToUse(job, purse, main.amount);
      if (this.#after > purse.total) throw purse.shortOf(this.#after);
    }
    // A fee may be flat, and `check` allows no more of one than the owner paid.
    for (const { to, amount } of job.paid) {
      const isFee = to !== job.action.target && amount !== main?.amount;
      if (isFee && this.#after > this.#before) this.#amounts.set(amount, amount);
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

  /** The present value of the u64 that is this input. */
  update(input: number, value: bigint): bigint {
    if (this.#amounts.has(value) && !this.#minimums.has(input)) return this.#resized(value);
    const { precedent, now, output } = this.#job;
    for (const unitMs of CLOCK_UNITS_MS) {
      const ahead = Number(value) * unitMs - precedent.at;
      if (ahead >= 0 && ahead <= DAY) return BigInt(Math.round((now + ahead) / unitMs));
    }
    const limited = this.#outputLimitedBy(input, value);
    if (!limited) return value;
    // A value that is exactly what came back asked for that much, as does a withdrawal's.
    const isAmount = !this.#minimums.has(input) && (value === limited.amount || !this.#exchanges());
    if (!output || isAmount) return this.scale(value);
    return smaller(MAX_U64, (value * amountOf(output, limited.coin)) / limited.amount);
  }

  #outputLimitedBy(input: number, value: bigint): CoinAmount | undefined {
    const { received, action } = this.#job;
    const near = received.find((each) => !isDust(each) && isNearOutput(value, each.amount));
    return near ?? received.find(({ coin }) => this.#minimums.has(input) && coin === action.intoCoin);
  }

  #exchanges(): boolean {
    return this.#job.spent.length > 0 || this.#job.action.category === 'claim';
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

function minimumsOf({ program, action }: Job): Set<number | undefined> {
  const minimums = callsOf(program).map((call) => {
    const name = `${call.module}::${call.function}`;
    // A version that the table does not list is taken to be the action's protocol.
    const signature = signatureOf(call.package, name) ?? signatureOf(action.target, name);
    return call.arguments[signature?.minimum ?? -1]?.input;
  });
  return new Set(minimums);
}

function sum(amounts: bigint[]): bigint {
  return amounts.reduce((total, amount) => total + amount, 0n);
}

function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}
