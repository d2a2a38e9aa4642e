import type { Footprint } from '@shadowright/core';
import { coinIn } from '../move-types.ts';
import { holderOf, type ObjectChange } from '../read/effects.ts';
import { inputOf, type Program } from '../read/program.ts';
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
    // Balance changes account for coins, but would not tell a spent one from one left for anyone to take.
    if (isCoin(change, execution, program) && destination !== 'shared' && destination !== 'immutable')
      continue;
    // With its id in place of its type, an unidentified object matches nothing that the owner ever did.
    const type = change.objectType || `unknown ${change.objectId}`;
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

/** Without its type, a coin is known by being spent on gas, split or merged. */
export function isCoin(
  { objectId, objectType }: ObjectChange,
  { gasCoins }: Execution,
  program: Program,
): boolean {
  if (objectType) return coinIn(objectType) !== undefined;
  return (
    gasCoins.includes(objectId) ||
    program.commands.some(({ splitCoins, mergeCoins }) =>
      [splitCoins?.coin, mergeCoins?.coin, ...(mergeCoins?.coinsToMerge ?? [])].some(
        (argument) => inputOf(program, argument)?.objectId === objectId,
      ),
    )
  );
}

/** Whether the answer left out types that classifying needs. `effects.objectChanges` can supply them. */
export function lacksObjectTypes(execution: Execution): boolean {
  if (!execution.program) return false;
  const { lost, gained } = objectMovesOf(execution, execution.program);
  return [...lost.map(({ type }) => type), ...gained].some((type) => type.startsWith('unknown '));
}
