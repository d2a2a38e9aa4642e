import type { Chain } from '../chain/chain.ts';
import { firstWhere, RecordedHistory, type SenderHistory } from '../chain/history.ts';
import { madeUpAddress } from '../random.ts';

/** What a checkpoint's stream can tell of a transaction. */
export interface Streamed {
  sender: string;
  objects: string[];
}

const CHECKPOINTS_A_SECOND = 4.1;
const STRANGERS = 1000;

/** Each checkpoint's transactions, in turn. Made-up traffic is in the stream alone, and no listing has it. */
export class Feed {
  readonly #chain: Chain;
  /** The first transaction of each history that is still to come. */
  readonly #next = new WeakMap<SenderHistory, number>();
  #through: number;

  constructor(chain: Chain) {
    this.#chain = chain;
    this.#through = chain.head();
    this.#skipTo(this.#through + 1);
  }

  /** The checkpoints since the last call, or only the latest if a jump of the clock has made them more than `most`. */
  advance(most: number): Map<number, Streamed[]> {
    const head = this.#chain.head();
    const first = head - this.#through > most ? head : this.#through + 1;
    if (first > this.#through + 1) this.#skipTo(first);
    const checkpoints = new Map<number, Streamed[]>();
    for (let checkpoint = first; checkpoint <= head; checkpoint++) checkpoints.set(checkpoint, []);
    if (checkpoints.size === 0) return checkpoints;

    for (const history of this.#chain.ledger.histories.values()) {
      let index =
        this.#next.get(history) ?? (history instanceof RecordedHistory ? 0 : indexAt(history, first));
      for (; index < history.length && history.checkpoint(index) <= head; index++) {
        // A script can put a transaction in the past. It is told at the first chance.
        checkpoints.get(Math.max(first, history.checkpoint(index)))?.push(streamed(history, index));
      }
      this.#next.set(history, index);
    }
    this.#through = head;
    return checkpoints;
  }

  #skipTo(checkpoint: number): void {
    for (const history of this.#chain.ledger.histories.values())
      this.#next.set(history, indexAt(history, checkpoint));
  }
}

/** Of the first transaction in this checkpoint or a later one. */
function indexAt(history: SenderHistory, checkpoint: number): number {
  return firstWhere(history.length, (index) => history.checkpoint(index) >= checkpoint);
}

/** One checkpoint's transactions, for a look-up. */
export function transactionsAt(chain: Chain, checkpoint: number): Streamed[] {
  return [...chain.ledger.histories.values()].flatMap((history) => {
    const [start, end] = [indexAt(history, checkpoint), indexAt(history, checkpoint + 1)];
    return Array.from({ length: end - start }, (_, offset) => streamed(history, start + offset));
  });
}

let strangers: string[] | undefined;

/** Transactions of senders whom nobody watches, at this many a second. */
export function traffic(checkpoint: number, perSecond: number): Streamed[] {
  const length = Math.round(perSecond / CHECKPOINTS_A_SECOND);
  return Array.from({ length }, (_, index) => {
    strangers ??= Array.from({ length: STRANGERS }, (_, number) => madeUpAddress('stranger', number));
    const sender = strangers[(checkpoint * length + index) % STRANGERS] as string;
    return { sender, objects: [sender] };
  });
}

/** A computed transaction is not made for this: it changes no object that anyone follows. */
function streamed(history: SenderHistory, index: number): Streamed {
  const changed =
    history instanceof RecordedHistory ? history.node(index).effects.effectsJson.changedObjects : [];
  return { sender: history.sender, objects: (changed ?? []).map(({ objectId }) => objectId) };
}
