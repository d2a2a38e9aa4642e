import { type Bus, keyOf, lastNumber } from '@shadowright/bus';
import { type Decision, IntegrityError } from '@shadowright/core';
import { decisions, lessons, origins, type Progress } from '@shadowright/shared';
import { QueryError } from '../source/errors.ts';
import {
  type Classified,
  type Listed,
  type Listing,
  POLL_PAGE,
  type Readable,
  type Since,
} from '../source/source.ts';

/** Each poll looks this many checkpoints behind the last one's head, about four minutes, in case the index lagged. */
const OVERLAP = 1000;

export interface PositionOptions {
  bus: Bus;
  wallet: string;
  acceptsGaps: boolean;
  onDecision(decision: Decision): void;
}

/** How far along one wallet's transactions we are. It numbers the decisions, and publishes each exactly once. */
export class Position implements Since {
  readonly wallet: string;
  /** The number of the last decision. */
  seq: number;
  /** Every transaction up to this checkpoint is dealt with. Null before the first listing. */
  after: number | null;
  /** History is only known to be whole after this checkpoint. */
  historyFloor: number | null;
  readonly #options: PositionOptions;
  #lastDecision: string | null;
  /** The last transaction dealt with, decision or not. Cursors are not kept, because their format changes. */
  #last: Listed | undefined;

  /** Takes up after the last decision on the bus, or the last inherited lesson. */
  static async resume(options: PositionOptions, noted: Progress | undefined): Promise<Position> {
    const { bus, wallet } = options;
    const inherited = (await bus.get(origins, wallet))?.inherited ?? 0;
    const seq = await lastNumber(bus, decisions, wallet, Math.max(inherited, noted?.decisions ?? 0));
    const key = keyOf(wallet, seq);
    const last =
      seq === 0 ? undefined : await (seq > inherited ? bus.get(decisions, key) : bus.get(lessons, key));
    if (seq > 0 && !last)
      throw new Error(`Memory ${seq}, where this wallet's history goes on, is not on the bus.`);
    return new Position(options, seq, last && { digest: last.digest, checkpoint: last.checkpoint }, noted);
  }

  private constructor(
    options: PositionOptions,
    seq: number,
    last: Listed | undefined,
    noted: Progress | undefined,
  ) {
    this.#options = options;
    this.wallet = options.wallet;
    this.seq = seq;
    this.after = noted?.scannedThrough ?? null;
    this.historyFloor = noted?.historyFloor ?? null;
    this.#lastDecision = last?.digest ?? null;
    if (last) this.#moveTo(last);
  }

  /** The pages without what is dealt with already. `pass` each transaction before asking for the next page. */
  async *unseen(pages: AsyncIterable<Listing>): AsyncGenerator<Listing> {
    let sought = this.#last;
    let head: number | undefined;
    let listed = 0;
    let final: Listed | undefined;
    for await (const page of pages) {
      head ??= page.head.checkpoint;
      this.#startAfter(page.after);
      if (sought && (page.after ?? -1) >= sought.checkpoint) sought = undefined;
      const transactions: Readable[] = [];
      for (const node of page.transactions) {
        if (!sought) transactions.push(node);
        else if (node.digest === sought.digest) sought = undefined;
        else if (node.checkpoint > sought.checkpoint) throw missing(sought);
      }
      listed += page.transactions.length;
      final = page.transactions.at(-1);
      yield { ...page, transactions };
    }
    const settled = (head ?? 0) - OVERLAP;
    if (sought && settled >= sought.checkpoint) throw missing(sought);
    // Checkpoints are indexed whole, so the one that ends a listing is done with. Listing it again is a cheap check
    // on the gateway, unless it may overflow a poll's page: then every poll would pay for it.
    const crowded = final && !sought && listed >= POLL_PAGE ? final.checkpoint : 0;
    const through = Math.max(settled, crowded);
    if (through > (this.after ?? 0)) this.after = through;
  }

  /** Publishes the transaction as the next decision, if it is one, and moves past it. */
  async pass({ digest, checkpoint, sender, at, activity }: Classified): Promise<void> {
    const { wallet } = this;

    if (activity) {
      if (sender !== wallet)
        throw new IntegrityError(`The gateway lists ${digest} here, but ${sender} sent it.`);
      const previousDigest = this.#lastDecision;
      await this.#publish({ ...activity, wallet, seq: this.seq + 1, digest, previousDigest, checkpoint, at });
      this.seq += 1;
      this.#lastDecision = digest;
    }
    this.#moveTo({ digest, checkpoint });
  }

  async #publish(decision: Decision): Promise<void> {
    const { bus, onDecision } = this.#options;
    const { wallet, seq, digest } = decision;
    if (await bus.create(decisions, keyOf(wallet, seq), decision)) return onDecision(decision);
    const stored = await bus.get(decisions, keyOf(wallet, seq));
    if (!stored) throw new Error(`Decision ${seq} is taken, but cannot be read yet.`);
    if (stored.digest !== digest) {
      throw new IntegrityError(
        `History forks at decision ${seq}: ${stored.digest} is stored, but the chain has ${digest}.`,
      );
    }
  }

  /** More of the same checkpoint may follow, so that one is listed again. */
  #moveTo(mark: Listed): void {
    this.#last = mark;
    if (mark.checkpoint > 0) this.after = Math.max(this.after ?? 0, mark.checkpoint - 1);
  }

  /** A listing that starts later than we asked has hit the history floor. */
  #startAfter(bound: number | null): void {
    if (bound === null || bound <= (this.after ?? -1)) return;
    if (this.seq > 0 && !this.#options.acceptsGaps) {
      throw new IntegrityError(
        `The gateway has no history between checkpoints ${this.after ?? 0} and ${bound}, so decisions may be missing. Use an endpoint that keeps more, or set ACCEPT_HISTORY_GAPS=true.`,
      );
    }
    this.after = bound;
    this.historyFloor = bound;
  }
}

function missing({ digest, checkpoint }: Listed): QueryError {
  return new QueryError(
    `The gateway does not list ${digest} at checkpoint ${checkpoint}, where this wallet left off.`,
  );
}
