import { FRAMEWORK } from '../move-types.ts';
import { type Command, type Input, inputOf, type Program } from '../read/program.ts';
import type { Execution } from '../read/transaction.ts';
import { ALLOWANCE, isCall } from './module.ts';

/** The first of the wallet's allowances that the program draws on. */
export function allowanceDrawnOn({ inputs }: Program, wallet: string): string | undefined {
  return inputs.find(({ fundsWithdrawal }) => fundsWithdrawal?.funder === wallet)?.fundsWithdrawal?.allowance;
}

/**
 * Reads a spend from one of the wallet's allowances as the wallet's own act: as if it had sent the transaction, and
 * drawn on its own address balance. Whatever stays with the spender then shows as paid to a stranger.
 * Any other transaction is given back as it is.
 *
 * @example classify(asSentBy(wallet, readTransaction(node)))
 */
export function asSentBy<T extends Execution>(wallet: string, execution: T): T {
  const { program, sender: spender } = execution;
  const id = program && spender !== wallet ? allowanceDrawnOn(program, wallet) : undefined;
  if (!program || !id) return execution;

  const ownInput = (input: Input): Input => {
    // Later inputs keep their places.
    if (input.objectId === id) return { kind: 'PURE', pure: '' };
    if (input.fundsWithdrawal?.allowance !== id) return input;
    const { amount, coinType } = input.fundsWithdrawal;
    return { ...input, fundsWithdrawal: { amount, coinType, source: 'SENDER' } };
  };
  const ownCommand = (command: Command): Command => {
    const call = command.moveCall;
    if (!isCall(call, `${ALLOWANCE}::balance_spend`) || inputOf(program, call.arguments[0])?.objectId !== id)
      return command;
    const redeem = { package: FRAMEWORK, module: 'balance', function: 'redeem_funds' };
    return { moveCall: { ...call, ...redeem, arguments: call.arguments.slice(1, 2) } };
  };
  return {
    ...execution,
    sender: wallet,
    allowance: { id, spender },
    program: { inputs: program.inputs.map(ownInput), commands: program.commands.map(ownCommand) },
  };
}
