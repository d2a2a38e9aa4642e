import type { Argument, CallArg, Command } from '@mysten/sui/transactions';
import { normalizeStructTag } from '@mysten/sui/utils';
import { validityOf } from './finish.ts';
import type { Encoded } from './transaction.ts';

const SOURCES = { Sender: 'SENDER', Sponsor: 'SPONSOR', SenderAllowance: 'SENDER_ALLOWANCE' };

/** Proto JSON leaves empty lists out. */
const list = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
const fullType = (type: string): string => (type.includes('::') ? normalizeStructTag(type) : type);

/** The `transactionJson` of a transaction that has run. */
export function toProtoJson(transaction: Encoded): { sender: string } & Record<string, unknown> {
  const { digest, sender, program, gas } = transaction;
  return {
    digest,
    version: 1,
    kind: {
      kind: 'PROGRAMMABLE_TRANSACTION',
      programmableTransaction: {
        inputs: list(program.inputs.map(inputJson)),
        commands: list(program.commands.map(commandJson)),
      },
    },
    sender,
    gasPayment: { objects: list(gas.payment), owner: gas.owner, price: gas.price, budget: gas.budget },
    expiration: expirationJson(transaction),
  };
}

function expirationJson(transaction: Encoded): object {
  const validity = validityOf(transaction);
  const epoch = (validity?.maxEpoch ?? transaction.expiration.Epoch)?.toString();
  if (!validity) return { kind: epoch ? 'EPOCH' : 'NONE', epoch };
  const { minEpoch, chain, nonce } = validity;
  return { kind: 'VALID_DURING', epoch, minEpoch: minEpoch?.toString(), chain, nonce };
}

function inputJson(input: CallArg): object {
  if (input.Pure) return { kind: 'PURE', pure: input.Pure.bytes };
  if (input.FundsWithdrawal) {
    const { reservation, typeArg, withdrawFrom } = input.FundsWithdrawal;
    const fundsWithdrawal = {
      amount: String(reservation.MaxAmountU64),
      coinType: fullType(typeArg.Balance),
      source: SOURCES[withdrawFrom.$kind],
      ...withdrawFrom.SenderAllowance,
    };
    return { kind: 'FUNDS_WITHDRAWAL', fundsWithdrawal };
  }
  const { SharedObject: shared, ImmOrOwnedObject: owned } = input.Object ?? {};
  if (!shared) return { kind: 'IMMUTABLE_OR_OWNED', ...owned, version: String(owned?.version) };
  const { objectId, initialSharedVersion, mutable } = shared;
  const mutability = mutable ? 'MUTABLE' : 'IMMUTABLE';
  return { kind: 'SHARED', objectId, version: String(initialSharedVersion), mutable, mutability };
}

function argumentJson(argument: Argument): object {
  if (argument.$kind === 'GasCoin') return { kind: 'GAS' };
  if (argument.$kind === 'Input') return { kind: 'INPUT', input: argument.Input };
  if (argument.$kind === 'Result') return { kind: 'RESULT', result: argument.Result };
  return { kind: 'RESULT', result: argument.NestedResult[0], subresult: argument.NestedResult[1] };
}

function commandJson(command: Command): object {
  const all = (args: Argument[]): object[] | undefined => list(args.map(argumentJson));
  const { MoveCall: call, SplitCoins: split, MergeCoins: merge, TransferObjects: transfer } = command;
  if (split) return { splitCoins: { coin: argumentJson(split.coin), amounts: all(split.amounts) } };
  if (merge)
    return { mergeCoins: { coin: argumentJson(merge.destination), coinsToMerge: all(merge.sources) } };
  if (transfer)
    return { transferObjects: { objects: all(transfer.objects), address: argumentJson(transfer.address) } };
  if (!call) {
    const { type, elements = [] } = command.MakeMoveVec ?? {};
    return { makeMoveVector: { elementType: type ?? undefined, elements: all(elements) } };
  }
  const typeArguments = list(call.typeArguments.map(fullType));
  const target = { package: call.package, module: call.module, function: call.function };
  return { moveCall: { ...target, typeArguments, arguments: all(call.arguments) } };
}
