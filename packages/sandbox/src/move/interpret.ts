import type { Argument, CallArg, Command } from '@mysten/sui/transactions';
import { normalizeStructTag } from '@mysten/sui/utils';
import { epochOf, timeOf } from '../chain/checkpoints.ts';
import { Rejection } from '../chain/rejection.ts';
import type { Finished } from '../chain/transaction.ts';
import type { SuiObject, World } from '../chain/world.ts';
import { abort, badArgument, Failure, type Machine, type Value } from './machine.ts';
import { MODELS } from './protocols.ts';

export interface Run {
  vm: Machine;
  transaction: Finished;
  objects: ReadonlyMap<string, SuiObject>;
  gasCoin: Value;
  world: World;
  checkpoint: number;
}

export interface Stop {
  failure: Failure;
  /** The index of the command that failed, if one did. */
  command?: number;
}

/** Runs the commands in order on the machine, and says why it stopped short, if it did. */
export function interpret(run: Run): Stop | undefined {
  const { inputs, commands } = run.transaction.program;
  const values = inputs.map((input) => valueFor(input, run));
  const results: Value[][] = [];
  const read = (argument: Argument): Value => {
    if (argument.$kind === 'GasCoin') return run.gasCoin;
    if (argument.$kind === 'Input') return values[argument.Input] ?? badArgument('no such input');
    if (argument.$kind === 'NestedResult')
      return results[argument.NestedResult[0]]?.[argument.NestedResult[1]] ?? badArgument('no such result');
    const [only, ...others] = results[argument.Result] ?? [];
    return only && others.length === 0 ? only : badArgument('the result is not one value');
  };
  try {
    for (const command of commands) results.push(perform(command, read, run));
  } catch (failure) {
    if (failure instanceof Failure) return { failure, command: results.length };
    throw failure;
  }
  if (run.vm.loose.size === 0) return undefined;
  return { failure: new Failure('UNUSED_VALUE_WITHOUT_DROP', 'Unused result without the drop ability.') };
}

function valueFor(input: CallArg, { vm, objects, transaction }: Run): Value {
  if (input.Pure) return { kind: 'pure', bytes: Buffer.from(input.Pure.bytes, 'base64') };
  if (input.FundsWithdrawal) {
    const { typeArg, reservation, withdrawFrom } = input.FundsWithdrawal;
    const amount = BigInt(reservation.MaxAmountU64);
    if (withdrawFrom.SenderAllowance)
      return { kind: 'allowanceWithdrawal', amount, allowance: withdrawFrom.SenderAllowance.allowance };
    return {
      kind: 'withdrawal',
      coin: normalizeStructTag(typeArg.Balance),
      amount,
      from: withdrawFrom.Sponsor ? transaction.gas.owner : transaction.sender,
    };
  }
  const { objectId = '' } = input.Object?.ImmOrOwnedObject ?? input.Object?.SharedObject ?? {};
  return vm.load(objects.get(objectId) as SuiObject);
}

function perform(command: Command, read: (argument: Argument) => Value, run: Run): Value[] {
  const { vm } = run;
  switch (command.$kind) {
    case 'SplitCoins': {
      const source = vm.coin(read(command.SplitCoins.coin));
      return command.SplitCoins.amounts.map((amount) =>
        vm.makeCoin(source.coin, vm.debit(source, vm.u64(read(amount)))),
      );
    }
    case 'MergeCoins': {
      const into = vm.coin(read(command.MergeCoins.destination));
      for (const source of command.MergeCoins.sources.map(read)) into.amount += vm.burn(source, into.coin);
      vm.coin(read(command.MergeCoins.destination));
      return [];
    }
    case 'TransferObjects': {
      const to = vm.address(read(command.TransferObjects.address));
      for (const object of command.TransferObjects.objects) vm.transfer(read(object), to);
      return [];
    }
    case 'MakeMoveVec':
      return [{ kind: 'vector', items: command.MakeMoveVec.elements.map(read) }];
    case 'MoveCall':
      return call(command.MoveCall, command.MoveCall.arguments.map(read), run);
    default:
      throw new Rejection(`The sandbox cannot execute Move, and has no model of ${command.$kind}`);
  }
}

function call(target: NonNullable<Command['MoveCall']>, args: Value[], run: Run): Value[] {
  const name = `${target.module}::${target.function}`;
  const called = run.world.packages.get(target.package);
  const model = called && MODELS[called.protocol][name];
  if (!model)
    throw new Rejection(`The sandbox cannot execute Move, and has no model of ${target.package}::${name}`);
  if (called.retired) abort(1);
  const { vm, checkpoint, transaction, world } = run;
  const types = target.typeArguments.map((type) => (type.includes('::') ? normalizeStructTag(type) : type));
  return model({
    vm,
    args,
    types,
    self: called.original,
    sender: transaction.sender,
    epoch: epochOf(checkpoint),
    now: timeOf(checkpoint),
    allowancesEnabled: world.allowancesEnabled,
  });
}
