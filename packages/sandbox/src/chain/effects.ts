import type { FundsChange } from '../move/machine.ts';
import { PACKAGES } from '../move/mainnet.ts';
import { madeUpAddress, madeUpDigest } from '../random.ts';
import { epochOf, timeOf } from './checkpoints.ts';
import { net, type Outcome } from './execute.ts';
import type { ChangedObject, TransactionNode } from './node.ts';
import { toProtoJson } from './proto-json.ts';
import type { Encoded } from './transaction.ts';
import { refOf, SHARED, type SuiObject } from './world.ts';

/** A transaction and its outcome, in the form that Sui GraphQL gives them. */
export function toNode(transaction: Encoded, outcome: Outcome, checkpoint: number): TransactionNode {
  const { digest, gas, program } = transaction;
  const { before, after, funds, gasUsed, stop } = outcome;
  const readOnly = program.inputs.flatMap(({ Object: input }) =>
    input?.SharedObject?.mutable === false ? input.SharedObject.objectId : [],
  );
  const changedObjects = [...new Set([...before.keys(), ...after.keys()])]
    .filter((id) => !readOnly.includes(id))
    .sort()
    .map((id) => objectChange(id, before.get(id), after.get(id)));
  const failure = describeFailure(transaction, outcome);
  return {
    digest,
    transactionBcs: Buffer.from(transaction.bytes).toString('base64'),
    transactionJson: toProtoJson(transaction),
    effects: {
      status: stop ? 'FAILURE' : 'SUCCESS',
      timestamp: new Date(timeOf(checkpoint)).toISOString(),
      checkpoint: { sequenceNumber: checkpoint },
      executionError: failure?.executionError ?? null,
      effectsJson: {
        digest: madeUpDigest('effects', digest),
        version: 2,
        status: { success: !stop, error: failure?.error },
        epoch: String(epochOf(checkpoint)),
        gasUsed: {
          computationCost: String(gasUsed.computationCost),
          storageCost: String(gasUsed.storageCost),
          storageRebate: String(gasUsed.storageRebate),
          nonRefundableStorageFee: String(gasUsed.storageRebate / 99n),
        },
        transactionDigest: digest,
        gasObject: changedObjects.find(({ objectId }) => objectId === gas.payment[0]?.objectId),
        lamportVersion: String(outcome.lamportVersion),
        changedObjects: [...changedObjects, ...funds.map(accumulatorWrite)],
        unchangedConsensusObjects:
          readOnly.length > 0
            ? readOnly.map((objectId) => ({ kind: 'READ_ONLY_ROOT', objectId }))
            : undefined,
      },
      balanceChangesJson: net([...coinsIn(before, -1n), ...coinsIn(after, 1n), ...funds]).map(
        ({ owner, coin, amount }) => ({ address: owner, coinType: coin, amount: String(amount) }),
      ),
      events: { nodes: outcome.events },
    },
  };
}

function coinsIn(objects: ReadonlyMap<string, SuiObject>, sign: bigint): FundsChange[] {
  return [...objects.values()].flatMap(({ owner, coin, amount }) =>
    coin ? { owner, coin, amount: sign * amount } : [],
  );
}

function objectChange(objectId: string, before?: SuiObject, after?: SuiObject): ChangedObject {
  const ownerOf = ({ owner, sharedAt = 1 }: SuiObject): object =>
    owner === SHARED ? { kind: 'SHARED', version: String(sharedAt) } : { kind: 'ADDRESS', address: owner };
  const [input, output] = [before && refOf(before), after && refOf(after)];
  return {
    objectId,
    inputState: `INPUT_OBJECT_STATE_${before ? 'EXISTS' : 'DOES_NOT_EXIST'}`,
    inputVersion: input?.version,
    inputDigest: input?.digest,
    inputOwner: before && ownerOf(before),
    outputState: `OUTPUT_OBJECT_STATE_${after ? 'OBJECT_WRITE' : 'DOES_NOT_EXIST'}`,
    outputVersion: output?.version,
    outputDigest: output?.digest,
    outputOwner: after && ownerOf(after),
    idOperation: before && after ? 'NONE' : before ? 'DELETED' : 'CREATED',
    objectType: (after ?? before)?.type,
  };
}

function accumulatorWrite({ owner, coin, amount }: FundsChange): ChangedObject {
  return {
    objectId: madeUpAddress('accumulator', owner, coin),
    inputState: 'INPUT_OBJECT_STATE_DOES_NOT_EXIST',
    outputState: 'OUTPUT_OBJECT_STATE_ACCUMULATOR_WRITE',
    idOperation: 'NONE',
    accumulatorWrite: {
      address: owner,
      accumulatorType: `${PACKAGES.framework}::balance::Balance<${coin}>`,
      operation: amount < 0n ? 'SPLIT' : 'MERGE',
      valueKind: 'INTEGER',
      integerValue: String(amount < 0n ? -amount : amount),
    },
  };
}

function describeFailure(
  { program }: Encoded,
  { stop }: Outcome,
): { executionError: { message: string }; error: object } | undefined {
  if (!stop) return undefined;
  const { failure, command } = stop;
  const abortCode = failure.abortCode?.toString();
  const call = abortCode ? program.commands[command ?? -1]?.MoveCall : undefined;
  const place = call ? `from '${call.package}::${call.module}::${call.function}', ` : '';
  const executionError = {
    message: `${command === undefined ? '' : `Error in command ${command + 1}, `}${place}${failure.message}`,
    abortCode: abortCode ?? null,
    module: call ? { name: call.module, package: { address: call.package } } : null,
    function: call ? { name: call.function } : null,
  };
  const location = call && { package: call.package, module: call.module, functionName: call.function };
  return {
    executionError,
    error: { command: command?.toString(), kind: failure.kind, abort: call && { abortCode, location } },
  };
}
