import { ComputedHistory, type Timetable } from './computed-history.ts';
import { RecordedHistory, type SenderHistory } from './history.ts';
import type { TransactionNode } from './node.ts';
import { Rejection } from './rejection.ts';
import type { World } from './world.ts';

/** Where a transaction is kept. */
export interface Place {
  history: SenderHistory;
  index: number;
}

/** Every transaction, by sender, by digest and by the objects that it changed. */
export class TransactionStore {
  readonly histories = new Map<string, SenderHistory>();
  readonly #places = new Map<string, Place>();
  readonly #byObject = new Map<string, Map<SenderHistory, Set<number>>>();

  /** A computed transaction is known by its digest once it has been listed. */
  find(digest: string): Place | undefined {
    return this.#places.get(digest);
  }

  /** Where the transactions that made, changed or deleted an object are. Computed ones are left out. */
  affecting(objectId: string): ReadonlyMap<SenderHistory, ReadonlySet<number>> {
    return this.#byObject.get(objectId) ?? new Map();
  }

  /** The sender's history, which must be one that can grow. */
  recorded(sender: string): RecordedHistory {
    const history = this.histories.get(sender) ?? new RecordedHistory(sender);
    if (!(history instanceof RecordedHistory))
      throw new Rejection(`${sender} follows a fixed timetable, and can send nothing else`);
    this.histories.set(sender, history);
    return history;
  }

  record(node: TransactionNode): void {
    const history = this.recorded(node.transactionJson.sender);
    this.#places.set(node.digest, { history, index: history.length });
    for (const { objectId } of node.effects.effectsJson.changedObjects ?? []) {
      const places = this.#byObject.get(objectId) ?? new Map<SenderHistory, Set<number>>();
      places.set(history, (places.get(history) ?? new Set<number>()).add(history.length));
      this.#byObject.set(objectId, places);
    }
    history.add(node);
  }

  compute(timetable: Timetable, world: World): void {
    const history: SenderHistory = new ComputedHistory(timetable, world, (digest, index) =>
      this.#places.set(digest, { history, index }),
    );
    this.histories.set(history.sender, history);
  }
}
