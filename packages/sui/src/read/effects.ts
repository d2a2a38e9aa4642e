import { plainText } from '@shadowright/core';
import { z } from 'zod';
import { FRAMEWORK, toType } from '../move-types.ts';
import { address, integer, listOf, moveType, variant } from './fields.ts';
import { IncompleteAnswerError } from './incomplete-answer.ts';
import { addressArgument, callsOf, type Program } from './program.ts';

const ownerSchema = z.object({ kind: variant, address: address.optional() });
export type Owner = z.infer<typeof ownerSchema>;

const changeSchema = z.object({
  objectId: address,
  inputState: z.string().optional(),
  outputState: z.string().optional(),
  /** Absent from effects written before 2024. */
  inputOwner: ownerSchema.optional(),
  outputOwner: ownerSchema.optional(),
  idOperation: z.string().optional(),
  /** Added by an index, so it can be missing. A package has the word `package` here. */
  objectType: z
    .string()
    .overwrite((spelling) => toType(spelling) ?? '')
    .optional(),
});
export type ObjectChange = z.infer<typeof changeSchema>;

const balanceChangeSchema = z.object({ address, coinType: moveType, amount: integer });
export type BalanceChange = z.infer<typeof balanceChangeSchema>;

const typed = z.object({ type: z.object({ repr: moveType }), json: z.unknown().optional() });
const objectState = z.object({ asMoveObject: z.object({ contents: typed.nullish() }).nullish() }).nullish();
const cost = integer.default(0n);

export const effectsSchema = z.object({
  status: z.enum(['SUCCESS', 'FAILURE']),
  executionError: z.object({ message: z.string().nullish() }).nullish(),
  effectsJson: z
    .object({
      gasUsed: z.object({ computationCost: cost, storageCost: cost, storageRebate: cost }),
      changedObjects: listOf(changeSchema),
    })
    .nullish(),
  balanceChangesJson: z.array(balanceChangeSchema).nullish(),
  events: z.object({ nodes: listOf(z.object({ contents: typed })) }).nullish(),
  /** Where a caller has asked for it, the second source of object types. */
  objectChanges: z
    .object({ nodes: listOf(z.object({ address, inputState: objectState, outputState: objectState })) })
    .nullish(),
});
type EffectsJson = z.infer<typeof effectsSchema>;

export interface Effects {
  /** Why it failed; null only after an explicit success. */
  failure: string | null;
  /** Computation and storage, less the rebate. It can be negative. */
  gasFee: bigint;
  /** As the chain gives them, gas included. */
  balanceChanges: BalanceChange[];
  objectChanges: ObjectChange[];
  events: { type: string; json: unknown }[];
}

export const NO_EFFECTS: Omit<Effects, 'failure'> = {
  gasFee: 0n,
  balanceChanges: [],
  objectChanges: [],
  events: [],
};

export function failureOf({ status, executionError }: EffectsJson): string | null {
  return status === 'SUCCESS'
    ? null
    : plainText(executionError?.message || 'no cause was given').slice(0, 300);
}

/** A partial answer must not pass for a transaction that moved nothing, so a success needs all its parts. */
export function readEffects(json: EffectsJson, program: Program, sender: string): Effects {
  const failure = failureOf(json);
  if (failure !== null) return { failure, ...NO_EFFECTS };
  const { effectsJson, balanceChangesJson, events } = json;
  if (!effectsJson) throw missing('effectsJson');
  if (!balanceChangesJson) throw missing('balanceChangesJson');
  if (events === null) throw missing('events');
  const { computationCost, storageCost, storageRebate } = effectsJson.gasUsed;
  const gasFee = computationCost + storageCost - storageRebate;
  if (balanceChangesJson.length === 0 && (gasFee !== 0n || sendsFunds(program, sender))) {
    const cause = gasFee === 0n ? 'funds were sent' : 'gas was paid';
    throw new IncompleteAnswerError(
      `${cause}, yet no balance changed. The server had not indexed the transaction yet, so fetch it again`,
    );
  }
  return {
    failure,
    gasFee,
    balanceChanges: balanceChangesJson,
    objectChanges: withTypes(effectsJson.changedObjects, json.objectChanges),
    events: events?.nodes.map(({ contents }) => ({ type: contents.type.repr, json: contents.json })) ?? [],
  };
}

/** A gasless transfer is the one kind of transaction that pays no gas. */
function sendsFunds(program: Program, sender: string): boolean {
  return callsOf(program).some(
    (call) =>
      call.package === FRAMEWORK &&
      call.function === 'send_funds' &&
      (addressArgument(program, call.arguments[1]) ?? sender) !== sender,
  );
}

function withTypes(changes: ObjectChange[], listed: EffectsJson['objectChanges']): ObjectChange[] {
  if (!listed) return changes;
  const types = new Map(
    listed.nodes.map((node) => [
      node.address,
      (node.outputState ?? node.inputState)?.asMoveObject?.contents?.type.repr,
    ]),
  );
  return changes.map((change) => ({
    ...change,
    objectType: change.objectType || types.get(change.objectId),
  }));
}

function missing(field: string): IncompleteAnswerError {
  return new IncompleteAnswerError(`effects.${field} is missing, so what the transaction did cannot be told`);
}

/** The address that owns an object outright, if one does. */
export function holderOf(owner: Owner | undefined): string | undefined {
  return owner?.kind === 'ADDRESS' || owner?.kind === 'CONSENSUS_ADDRESS' ? owner.address : undefined;
}
