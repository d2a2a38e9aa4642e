import { SUI } from '@shadowright/core';
import { isDust } from '../classify/balances.ts';
import { movesFunds } from '../classify/plumbing.ts';
import { type Argument, type Command, u64Argument } from '../read/program.ts';
import { broughtObjects } from './brought.ts';
import type { Job } from './builder.ts';

export interface Split {
  coin: string;
  amounts: bigint[];
  /** Whether it splits one of the wallet's own coins, and not a part of one. */
  direct: boolean;
}

/** Each split of the wallet's funds by stated amounts, following coins from one split to the next. */
export function splitsOf(job: Job): Split[] {
  const inputs = new Map(broughtObjects(job).map(({ input, coin }) => [input, coin]));
  const results: (string | undefined)[] = [];
  const coinOf = ({ kind, input = -1, result = -1 }: Argument): string | undefined =>
    kind === 'GAS' ? SUI : (inputs.get(input) ?? results[result]);

  return job.program.commands.flatMap((command, index) => {
    const split = splitIn(command);
    const coin = split ? coinOf(split.coin) : coinRedeemed(command);
    results[index] = coin;
    if (!split || !coin) return [];
    const amounts = split.amounts
      .map((argument) => u64Argument(job.program, argument) ?? 0n)
      .filter((amount) => amount > 0n && !isDust({ coin, amount }));
    return { coin, amounts, direct: split.coin.kind !== 'RESULT' };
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
