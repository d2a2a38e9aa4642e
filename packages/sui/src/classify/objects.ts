import type { Footprint } from '@shadowright/core';
import { coinIn } from '../move-types.ts';
import { holderOf, type ObjectChange } from '../read/effects.ts';
import { IncompleteAnswerError } from '../read/incomplete-answer.ts';
import type { Program } from '../read/program.ts';
import type { Execution } from '../read/transaction.ts';

export interface ObjectMoves {
  lost: Footprint['objectsOut'];
  /** Types of the objects, other than coins, that came to the wallet. */
  gained: string[];
}

/** Which objects left the wallet or went to another address, and which came to it. */
export function objectMovesOf(execution: Execution, program: Program): ObjectMoves {
  const { sender, objectChanges } = execution;
  const brought = new Set<string | undefined>();
  for (const { kind, objectId } of program.inputs) {
    if (kind === 'IMMUTABLE_OR_OWNED' || kind === 'RECEIVING') brought.add(objectId);
  }
  const moves: ObjectMoves = { lost: [], gained: [] };
  for (const change of objectChanges) {
    const from = holderOf(change.inputOwner);
    const to = holderOf(change.outputOwner);
    const wasOwned = from === sender || brought.has(change.objectId);
    const stays = to !== undefined && (to === from || (to === sender && wasOwned));
    if (stays || (!wasOwned && to === undefined)) continue;

    const destination = to ?? fateOf(change);
    // Coins show in the balance changes. One that is shared or frozen is listed too, or it would pass for spent.
    if (isCoin(change, execution) && destination !== 'shared' && destination !== 'immutable') continue;
    const type = change.objectType ?? '';
    if (to === sender) moves.gained.push(type);
    else moves.lost.push({ type, to: destination });
  }
  moves.lost.sort((a, b) => (a.type + a.to < b.type + b.to ? -1 : 1));
  return moves;
}

function fateOf({ outputOwner, idOperation }: ObjectChange): string {
  if (outputOwner?.kind === 'SHARED') return 'shared';
  if (outputOwner?.kind === 'IMMUTABLE') return 'immutable';
  return idOperation === 'DELETED' ? 'deleted' : 'wrapped';
}

/** Gas coins are the only ones that may come without a type. */
export function isCoin({ objectId, objectType }: ObjectChange, { gasCoins }: Execution): boolean {
  return gasCoins.includes(objectId) || coinIn(objectType) !== undefined;
}

/** Whether the answer left out a type that classifying or rebuilding reads. `effects.objectChanges` can supply them. */
export function lacksObjectTypes({ program, objectChanges, gasCoins }: Execution): boolean {
  const inputs = new Set(program?.inputs.map(({ objectId }) => objectId));
  return objectChanges.some(({ objectId, objectType, inputOwner, outputOwner, outputState }) => {
    if (objectType || gasCoins.includes(objectId) || /PACKAGE|ACCUMULATOR/.test(outputState ?? ''))
      return false;
    // A dynamic field changes only with its parent, whose type is the one that counts.
    return (
      inputs.has(objectId) || [inputOwner, outputOwner].some((owner) => owner && owner.kind !== 'OBJECT')
    );
  });
}

export function requireObjectTypes(execution: Execution): void {
  if (!lacksObjectTypes(execution)) return;
  throw new IncompleteAnswerError(
    'the object types are missing, as in answers of older servers. Fetch the transaction again, and also select ' +
      'effects { objectChanges { nodes { address inputState { ...T } outputState { ...T } } } }, ' +
      'with fragment T on Object { asMoveObject { contents { type { repr } } } }',
  );
}
