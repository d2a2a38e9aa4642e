import { bcs } from '@mysten/sui/bcs';
import { toBase58 } from '@mysten/sui/utils';
import { blake2b } from '@noble/hashes/blake2.js';
import { InputError, type Landing } from '@shadowright/core';
import { z } from 'zod';
import { type Program, programSchema } from './program.ts';

/** Sui refuses anything larger. */
const MAX_TRANSACTION_BYTES = 128 * 1024;
const DIGEST_PREFIX = Buffer.from('TransactionData::');

type Data = (typeof bcs.TransactionData.$inferType)['V1'];
type Block = typeof bcs.ProgrammableTransaction.$inferType;

export interface Unsigned {
  digest: string;
  sender: string;
  gasOwner: string;
  gasBudget: bigint;
  /** The chain identifier that the bytes are bound to. Most transactions name none. */
  chain: string | null;
  gasCoins: string[];
  landing: Landing;
  program: Program;
}

/** Reads unsigned `TransactionData` bytes. Anything but exactly one programmable transaction is an `InputError`. */
export function readUnsigned(base64: string): Unsigned {
  if (Buffer.byteLength(base64, 'base64') > MAX_TRANSACTION_BYTES)
    throw refusal("it is over Sui's limit of 128 KiB");
  if (!z.base64().safeParse(base64).success) throw refusal('it is not base64');
  const bytes = Buffer.from(base64, 'base64');
  const { sender, gasData, expiration, kind } = decode(bytes);
  if (!kind.ProgrammableTransaction) throw refusal('it is a system transaction');
  const program = programSchema.safeParse(toJsonShape(kind.ProgrammableTransaction));
  if (!program.success) throw refusal('it names a malformed module, function or type');
  const lastEpoch = expiration.Epoch ?? (expiration.ValidDuring ?? expiration.Validity)?.maxEpoch;
  return {
    digest: toBase58(blake2b(Buffer.concat([DIGEST_PREFIX, bytes]), { dkLen: 32 })),
    sender,
    gasOwner: gasData.owner,
    gasBudget: BigInt(gasData.budget),
    chain: (expiration.ValidDuring ?? expiration.Validity)?.chain ?? null,
    gasCoins: gasData.payment.map(({ objectId }) => objectId),
    landing: {
      gasCoins: refsIn(gasData.payment),
      objects: refsIn(
        kind.ProgrammableTransaction.inputs.flatMap((input) => input.Object?.ImmOrOwnedObject ?? []),
      ),
      lastEpoch:
        lastEpoch === undefined || lastEpoch === null
          ? null
          : Math.min(Number(lastEpoch), Number.MAX_SAFE_INTEGER),
    },
    program: program.data,
  };
}

/** A reference at version 0 is no object: it reserves part of an address balance, and any number of transactions can carry it. */
function refsIn(refs: readonly { objectId: string; version: string | number }[]): string[] {
  return refs
    .filter(({ version }) => BigInt(version) > 0n)
    .map(({ objectId, version }) => `${objectId}@${version}`);
}

function decode(bytes: Buffer): Data {
  try {
    const data = bcs.TransactionData.parse(new Uint8Array(bytes));
    // The decoder ignores trailing bytes, which would give one transaction many digests.
    if (bytes.equals(bcs.TransactionData.serialize(data, { maxSize: 2 * MAX_TRANSACTION_BYTES }).toBytes()))
      return data.V1;
  } catch {
    throw refusal('its bytes do not decode as TransactionData');
  }
  throw refusal('it has stray bytes, such as a signature');
}

function refusal(cause: string): InputError {
  return new InputError(`Not an unsigned Sui transaction: ${cause}.`);
}

function toJsonShape({ inputs, commands }: Block): object {
  return { inputs: inputs.map(toInput), commands: commands.map(toCommand) };
}

function toInput({ Pure, Object: object, FundsWithdrawal: funds }: Block['inputs'][number]): object {
  if (Pure) return { kind: 'PURE', pure: Pure.bytes };
  if (object?.SharedObject) return { kind: 'SHARED', objectId: object.SharedObject.objectId };
  if (object?.Receiving) return { kind: 'RECEIVING', objectId: object.Receiving.objectId };
  if (!funds) return { kind: 'IMMUTABLE_OR_OWNED', objectId: object?.ImmOrOwnedObject?.objectId };
  const source = { Sender: 'SENDER', Sponsor: 'SPONSOR', SenderAllowance: 'SENDER_ALLOWANCE' }[
    funds.withdrawFrom.$kind
  ];
  const fundsWithdrawal = {
    amount: funds.reservation.MaxAmountU64,
    coinType: funds.typeArg.Balance,
    source,
    ...funds.withdrawFrom.SenderAllowance,
  };
  return { kind: 'FUNDS_WITHDRAWAL', fundsWithdrawal };
}

function toCommand(command: Block['commands'][number]): object {
  switch (command.$kind) {
    case 'MoveCall':
      return { moveCall: { ...command.MoveCall, arguments: command.MoveCall.arguments.map(toArgument) } };
    case 'SplitCoins': {
      const { coin, amounts } = command.SplitCoins;
      return { splitCoins: { coin: toArgument(coin), amounts: amounts.map(toArgument) } };
    }
    case 'MergeCoins': {
      const { destination, sources } = command.MergeCoins;
      return { mergeCoins: { coin: toArgument(destination), coinsToMerge: sources.map(toArgument) } };
    }
    case 'TransferObjects': {
      const { objects, address } = command.TransferObjects;
      return { transferObjects: { objects: objects.map(toArgument), address: toArgument(address) } };
    }
    case 'MakeMoveVec': {
      const { type, elements } = command.MakeMoveVec;
      return { makeMoveVector: { elementType: type ?? undefined, elements: elements.map(toArgument) } };
    }
    case 'Publish':
      return { publish: {} };
    case 'Upgrade':
      return { upgrade: {} };
  }
}

function toArgument(argument: typeof bcs.Argument.$inferType): object {
  switch (argument.$kind) {
    case 'GasCoin':
      return { kind: 'GAS' };
    case 'Input':
      return { kind: 'INPUT', input: argument.Input };
    case 'Result':
      return { kind: 'RESULT', result: argument.Result };
    case 'NestedResult':
      return { kind: 'RESULT', result: argument.NestedResult[0], subresult: argument.NestedResult[1] };
  }
}
