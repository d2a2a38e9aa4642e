import { SUI_CLOCK_OBJECT_ID } from '@mysten/sui/utils';
import { SUI } from '@shadowright/core';
import { FRAMEWORK, SYSTEM } from '../move-types.ts';
import { type Argument, argumentsOf, type Command, mapArguments, u64Argument } from '../read/program.ts';
import type { Holdings, RebuildRequest } from '../rebuild/builder.ts';
import { Draft, type UnresolvedTransaction } from '../rebuild/draft.ts';
import { type Rebuilt, rebuild } from '../rebuild/rebuild.ts';
import { ALLOWANCE, isCall } from './module.ts';

export interface SpenderOf {
  /** The allowance's object id. */
  id: string;
  spender: string;
}

/** As `rebuild`, for a spender to send: the funds come through the allowance, and the spender pays for gas. */
export function rebuildForSpender(
  request: RebuildRequest,
  holdings: Holdings,
  allowance: SpenderOf,
): Rebuilt {
  // An allowance reaches the address balance and nothing else.
  const balances = new Map(
    [...holdings.balances].map(([coin, held]) => [coin, { ...held, coinBalance: 0n }]),
  );
  const rebuilt = rebuild(request, { ...holdings, balances, objects: new Map() });
  if ('outcome' in rebuilt) return rebuilt;
  return { attempts: rebuilt.attempts.map((attempt) => forSpender(attempt, request, allowance)) };
}

function forSpender(
  owners: UnresolvedTransaction,
  { wallet, action, amount }: RebuildRequest,
  { id, spender }: SpenderOf,
): UnresolvedTransaction {
  const { inputs, commands } = owners.kind.programmableTransaction;
  const draft = new Draft();
  const results: Argument[] = [];

  function withdraw(coin: string, wanted: bigint, as: string): Argument {
    const withdrawal = draft.withdrawal(coin, wanted, { funder: wallet, allowance: id });
    const args = [draft.object(id), withdrawal, draft.object(SUI_CLOCK_OBJECT_ID)];
    const balance = draft.call(`${ALLOWANCE}::balance_spend`, [coin], args);
    return as === 'coin' ? draft.framework('coin::from_balance', coin, balance) : balance;
  }

  // The owner took SUI from the gas coin, which is now the spender's. Where SUI is only a fee, the spender pays it.
  const usesGasCoin = action.coin === SUI && commands.flatMap(argumentsOf).some(({ kind }) => kind === 'GAS');
  const ownersSui = usesGasCoin ? withdraw(SUI, splitFromGas(owners) || (amount ?? 0n), 'coin') : undefined;

  function carry(argument: Argument): Argument {
    const { kind, input: index = 0, result = 0, subresult } = argument;
    if (kind === 'GAS') return ownersSui ?? argument;
    if (kind === 'RESULT') return { kind, ...results[result], ...(subresult !== undefined && { subresult }) };
    const input = inputs[index];
    if (input && 'objectId' in input) return draft.object(input.objectId);
    return draft.pure(input && 'pure' in input ? input.pure : '', `input ${index}`);
  }

  function copy(command: Command): Argument {
    const call = command.moveCall;
    const first = call && inputs[call.arguments[0]?.input ?? -1];
    if (call && first && 'fundsWithdrawal' in first)
      return withdraw(first.fundsWithdrawal.coinType, BigInt(first.fundsWithdrawal.amount), call.module);
    // These two would give the spender what is the owner's.
    if (isCall(command.moveCall, `${FRAMEWORK}::tx_context::sender`)) return draft.address(wallet);
    if (!isCall(call, `${SYSTEM}::sui_system::request_add_stake`))
      return draft.add(mapArguments(command, carry));
    const stake = draft.call(
      `${SYSTEM}::sui_system::request_add_stake_non_entry`,
      [],
      call.arguments.map(carry),
    );
    return draft.add({ transferObjects: { objects: [stake], address: draft.address(wallet) } });
  }

  for (const command of commands) results.push(copy(command));
  if (ownersSui) draft.framework('coin::send_funds', SUI, ownersSui, draft.address(wallet));
  return draft.finish(spender);
}

function splitFromGas({ kind }: UnresolvedTransaction): bigint {
  const { inputs, commands } = kind.programmableTransaction;
  const program = { commands, inputs: inputs.map((input) => ('pure' in input ? input : {})) };
  return commands
    .flatMap(({ splitCoins }) => (splitCoins?.coin.kind === 'GAS' ? splitCoins.amounts : []))
    .reduce((sum, part) => sum + (u64Argument(program, part) ?? 0n), 0n);
}
