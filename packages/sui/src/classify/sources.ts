import { holderOf } from '../read/effects.ts';
import type { Argument, Input, Program } from '../read/program.ts';
import type { Execution } from '../read/transaction.ts';
import { isCoin } from './objects.ts';

export const FUNDS = 'funds';

/**
 * Follows the values of a transaction through its commands, and names each by where it came from. The wallet's
 * coins are all `funds`, however they were fetched, so that only a difference that matters changes a name.
 */
export class Sources {
  /** Ids of the owned inputs that are neither coins nor used up. */
  readonly ownedObjects: string[] = [];
  readonly #inputs: string[];
  readonly #results = new Map<number, (subresult: number) => string[]>();
  readonly #merged = new Map<string, string[]>();

  constructor(execution: Execution, program: Program) {
    const changes = new Map(execution.objectChanges.map((change) => [change.objectId, change]));
    const nameOf = ({ kind, objectId, pure }: Input): string => {
      if (!objectId) return pure === undefined ? FUNDS : `bytes ${pure}`;
      if (kind === 'SHARED') return objectId;
      const change = changes.get(objectId);
      if (change && isCoin(change, execution)) return FUNDS;
      const isUsedUp = change && (kind === 'RECEIVING' || holderOf(change.outputOwner) !== execution.sender);
      if (isUsedUp) return change.objectType || objectId;
      this.ownedObjects.push(objectId);
      return objectId;
    };
    this.#inputs = program.inputs.map(nameOf);
  }

  /** Sorted, and more than one where coins were merged or listed. */
  of(value: Argument): string[] {
    const { kind, input = 0, result = 0, subresult = 0 } = value;
    const merged = this.#merged.size > 0 && this.#merged.get(keyOf(value));
    if (merged) return merged;
    if (kind === 'RESULT') return this.#results.get(result)?.(subresult) ?? [];
    return [kind === 'INPUT' ? (this.#inputs[input] ?? '') : FUNDS];
  }

  ofAll(values: Argument[]): string[] {
    return [...new Set(values.flatMap((value) => this.of(value)))].sort();
  }

  /** Names what a command returns. */
  returns(command: number, sources: (subresult: number) => string[]): void {
    this.#results.set(command, sources);
  }

  merge(into: Argument, others: Argument[]): void {
    this.#merged.set(keyOf(into), this.ofAll([into, ...others]));
  }
}

function keyOf({ kind, input = 0, result = 0, subresult = 0 }: Argument): string {
  return `${kind} ${input} ${result} ${subresult}`;
}
