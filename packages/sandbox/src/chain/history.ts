import type { TransactionNode } from './node.ts';

/** One sender's transactions in chain order. Only `node` may be costly. */
export interface SenderHistory {
  readonly sender: string;
  /** Some may lie beyond the chain's head. */
  readonly length: number;
  checkpoint(index: number): number;
  time(index: number): number;
  node(index: number): TransactionNode;
  eventTypes(index: number): readonly string[];
  /** Every type of event that it may hold, so that a search can pass it over. */
  allEventTypes(): readonly string[];
}

/** Transactions that have run, or were read from a file. */
export class RecordedHistory implements SenderHistory {
  readonly sender: string;
  readonly nodes: TransactionNode[] = [];
  readonly #eventTypes = new Set<string>();

  constructor(sender: string) {
    this.sender = sender;
  }

  get length(): number {
    return this.nodes.length;
  }

  add(node: TransactionNode): void {
    this.nodes.push(node);
    for (const type of eventTypesOf(node)) this.#eventTypes.add(type);
  }

  checkpoint(index: number): number {
    return this.node(index).effects.checkpoint.sequenceNumber;
  }

  time(index: number): number {
    return Date.parse(this.node(index).effects.timestamp);
  }

  node(index: number): TransactionNode {
    return this.nodes[index] as TransactionNode;
  }

  eventTypes(index: number): string[] {
    return eventTypesOf(this.node(index));
  }

  allEventTypes(): string[] {
    return [...this.#eventTypes];
  }
}

export function eventTypesOf(node: TransactionNode): string[] {
  return node.effects.events.nodes.map(({ contents }) => contents.type.repr);
}

/** The lowest index below `length` that passes a test which, once true, stays true; else `length`. */
export function firstWhere(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
