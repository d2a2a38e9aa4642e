import { bcs } from '@mysten/sui/bcs';
import { movesFunds } from '../classify/plumbing.ts';
import { type Argument, type Command, inputOf, mapArguments, u64Argument } from '../read/program.ts';
import { broughtObjects } from './brought.ts';
import type { Holdings, Job } from './builder.ts';
import { Draft } from './draft.ts';
import { Purse } from './purse.ts';
import { Resizing } from './resizing.ts';
import { findStandIns } from './stand-ins.ts';

/** Copies the precedent's commands into a new draft, after those that get its coins ready. */
export function replay(job: Job, holdings: Holdings): Draft {
  const { program, wallet } = job;
  const draft = new Draft();
  const resizing = new Resizing(job, holdings);
  const { replaced, dropped, leftovers } = findStandIns(job, holdings, resizing, draft);
  const funded = new Set(broughtObjects(job).map(({ coin }) => coin));
  const results: Argument[] = [];

  function carry(argument: Argument): Argument {
    const { kind, input = 0, result = 0, subresult } = argument;
    if (kind === 'RESULT')
      return subresult === undefined ? { kind, ...results[result] } : { kind, ...results[result], subresult };
    if (kind !== 'INPUT') return argument;
    const { objectId, fundsWithdrawal, pure = '' } = program.inputs[input] ?? {};
    if (objectId) return replaced.get(input) ?? draft.object(objectId);
    if (fundsWithdrawal)
      return draft.withdrawal(fundsWithdrawal.coinType, resizing.scale(fundsWithdrawal.amount));
    const number = u64Argument(program, argument);
    const value =
      number === undefined ? pure : bcs.u64().serialize(resizing.update(input, number)).toBase64();
    return draft.pure(value, `input ${input}`);
  }

  const carryAll = (list: Argument[]): Argument[] =>
    list.filter(({ input }) => !dropped.has(input ?? -1)).map(carry);

  /** What the precedent drew from its address balance may lie in coin objects by now. */
  function refund({ moveCall }: Command): Argument | undefined {
    const funds =
      moveCall && movesFunds(moveCall) && inputOf(program, moveCall.arguments[0])?.fundsWithdrawal;
    if (!funds) return undefined;
    const amount = funded.has(funds.coinType) ? 0n : resizing.scale(funds.amount);
    const coin = new Purse(funds.coinType, holdings).take(draft, amount);
    return moveCall.module === 'coin' ? coin : draft.framework('coin::into_balance', funds.coinType, coin);
  }

  for (const [index, command] of program.commands.entries()) {
    if (command.mergeCoins?.coinsToMerge.every(({ input }) => dropped.has(input ?? -1))) continue;
    results[index] = refund(command) ?? draft.add(mapArguments(command, carry, carryAll));
  }
  for (const { coin, value } of leftovers)
    draft.framework('coin::send_funds', coin, value, draft.address(wallet));
  return draft;
}
