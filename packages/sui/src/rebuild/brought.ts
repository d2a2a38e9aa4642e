import { coinIn } from '../move-types.ts';
import { holderOf } from '../read/effects.ts';
import { argumentsOf, type Program } from '../read/program.ts';
import type { Job } from './builder.ts';

/** One of the wallet's own objects among the precedent's inputs. */
export interface Brought {
  input: number;
  type: string | undefined;
  /** Set if it is a coin. */
  coin: string | undefined;
  /** Whether the wallet still had it afterwards. */
  kept: boolean;
  /** The address that has it now, if another does. */
  givenTo: string | undefined;
}

/** An owned input always changes, if only in version. One that did not is immutable, and is left out. */
export function broughtObjects({ program, precedent, wallet }: Job): Brought[] {
  const changes = new Map(precedent.objectChanges.map((change) => [change.objectId, change]));
  return program.inputs.flatMap(({ kind, objectId }, input) => {
    const change = changes.get(objectId ?? '');
    if (!change || (kind !== 'IMMUTABLE_OR_OWNED' && holderOf(change.inputOwner) !== wallet)) return [];
    const holder = holderOf(change.outputOwner);
    const type = change.objectType || undefined;
    const kept = holder === wallet;
    return { input, type, coin: coinIn(type), kept, givenTo: kept ? undefined : holder };
  });
}

/** The coins that only topped up another: merged into it, or listed after it. The rebuild uses one coin in their place. */
export function topUpsAmong(coins: Brought[], program: Program): Set<number> {
  const inputs = new Set<number | undefined>(coins.map(({ input }) => input));
  const topUps = new Set<number>();
  for (const command of program.commands) {
    if (!command.mergeCoins && !command.makeMoveVector) continue;
    const [first, ...others] = argumentsOf(command);
    if (first?.kind !== 'GAS' && !inputs.has(first?.input)) continue;
    for (const { input } of others) if (input !== undefined && inputs.has(input)) topUps.add(input);
  }
  return topUps;
}
