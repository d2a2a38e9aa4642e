import { type CoinAmount, DAY, SUI } from '@shadowright/core';
import { isDust } from '../classify/balances.ts';
import { movesFunds } from '../classify/plumbing.ts';
import { type Argument, bytesOf, type Command, type Program } from '../read/program.ts';
import { amountToUse } from './amount.ts';
import { broughtObjects } from './brought.ts';
import type { Holdings, Job } from './builder.ts';
import { Purse } from './purse.ts';

const MAX_U64 = 2n ** 64n - 1n;

/**
 * Brings the numbers in a precedent up to date. Pure inputs have no names, so they are known by their values:
 * what was split off or spent, a minimum near what came back, and a deadline just after the transaction's time.
 */
export class Resizing {
  readonly #job: Job;
  readonly #before: bigint = 1n;
  readonly #after: bigint = 1n;
  /** Each amount that the precedent put in, and what it is now. */
  readonly #amounts = new Map<bigint, bigint>();

  constructor(job: Job, holdings: Holdings) {
    this.#job = job;
    const main = job.spent.find(({ coin }) => coin === job.action.coin);
    if (main) {
      this.#before = main.amount;
      this.#after = amountToUse(job, new Purse(main.coin, holdings), main.amount);
    }
    const wholes = job.spent.filter((each) => each === main || !isDust(each)).map(({ amount }) => amount);
    for (const parts of [...wholes.map((whole) => [whole]), ...splitsOf(job)]) this.#resize(parts);
  }

  /** How much of a coin the new transaction spends. */
  amountOf(coin: string): bigint {
    const before = this.#job.spent.find((each) => each.coin === coin)?.amount ?? 0n;
    return this.#amounts.get(before) ?? before;
  }

  scale(amount: bigint): bigint {
    const scaled = (amount * this.#after) / this.#before;
    return scaled < MAX_U64 ? scaled : MAX_U64;
  }

  /** The present value of a u64 argument. */
  update(value: bigint): bigint {
    const { precedent, now, received } = this.#job;
    const ahead = Number(value) - precedent.at;
    const isLimit = ({ amount }: CoinAmount): boolean => value * 2n >= amount && value * 10n <= amount * 11n;
    if (this.#amounts.has(value)) return this.#amounts.get(value) ?? value;
    if (ahead >= 0 && ahead <= DAY) return BigInt(Math.round(now) + ahead);
    return received.some((each) => !isDust(each) && isLimit(each)) ? this.scale(value) : value;
  }

  /** The parts of a split must still add up, so the last takes what rounding leaves. */
  #resize(parts: bigint[]): void {
    let rest = this.scale(parts.reduce((sum, part) => sum + part, 0n));
    for (const [index, part] of parts.entries()) {
      const resized = this.#amounts.get(part) ?? (index === parts.length - 1 ? rest : this.scale(part));
      this.#amounts.set(part, resized);
      rest -= resized;
    }
  }
}

export function u64Of(program: Program, argument: Argument | undefined): bigint | undefined {
  const bytes = bytesOf(program, argument);
  return bytes?.length === 8 ? bytes.readBigUInt64LE() : undefined;
}

/** The amounts of each split of a coin that the wallet spent, following coins from split to split. */
function splitsOf(job: Job): bigint[][] {
  const { program, spent } = job;
  const inputs = new Map(broughtObjects(job).map(({ input, coin }) => [input, coin]));
  const results: (string | undefined)[] = [];
  const coinOf = ({ kind, input = -1, result = -1 }: Argument): string | undefined =>
    kind === 'GAS' ? SUI : (inputs.get(input) ?? results[result]);

  return program.commands.map((command, index) => {
    const split = splitIn(command);
    const coin = split ? coinOf(split.coin) : coinRedeemed(command);
    results[index] = coin;
    if (!split || !coin || !spent.some((each) => each.coin === coin && !isDust(each))) return [];
    return split.amounts
      .map((argument) => u64Of(program, argument) ?? 0n)
      .filter((amount) => amount > 0n && !isDust({ coin, amount }));
  });
}

function splitIn({ splitCoins, moveCall }: Command): Command['splitCoins'] {
  if (!moveCall || !movesFunds(moveCall) || !moveCall.function.startsWith('split')) return splitCoins;
  const [coin, amount] = moveCall.arguments;
  return coin && amount && { coin, amounts: [amount] };
}

function coinRedeemed({ moveCall }: Command): string | undefined {
  return moveCall?.function === 'redeem_funds' ? moveCall.typeArguments[0] : undefined;
}
