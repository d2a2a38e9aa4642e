import { bcs } from '@mysten/sui/bcs';
import type { TransactionNode } from '../chain/node.ts';

/**
 * The outcome and the gas, which the SDK reads from these bytes after `signAndExecuteTransaction`.
 * Changed objects and the cause of a failure are in `effectsJson` only.
 */
export function effectsBcs({ digest, effects: { status, effectsJson } }: TransactionNode): string {
  const { computationCost, storageCost, storageRebate } = effectsJson.gasUsed;
  const failure = { error: { InvariantViolation: true }, command: null };
  return bcs.TransactionEffects.serialize({
    V2: {
      status: status === 'SUCCESS' ? { Success: true } : { Failure: failure },
      executedEpoch: `${effectsJson.epoch ?? 0}`,
      gasUsed: { computationCost, storageCost, storageRebate, nonRefundableStorageFee: 0 },
      transactionDigest: digest,
      gasObjectIndex: null,
      eventsDigest: null,
      dependencies: [],
      lamportVersion: `${effectsJson.lamportVersion ?? 0}`,
      changedObjects: [],
      unchangedConsensusObjects: [],
      auxDataDigest: null,
    },
  }).toBase64();
}
