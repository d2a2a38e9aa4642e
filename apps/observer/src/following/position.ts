import { type Bus, keyOf, lastNumber } from '@shadowright/bus';
import { type Decision, IntegrityError } from '@shadowright/core';
import { decisions, lessons, origins, type Progress } from '@shadowright/shared';
import type { Settings } from '../settings.ts';
import { QueryError } from '../source/errors.ts';
import {
  type FollowedAllowances,
  type Listed,
  type Listing,
  POLL_PAGE,
  type Read,
  type Readable,
  type Since,
} from '../source/source.ts';

/** Each poll looks this many checkpoints behind the last one's head, about four minutes, in case the index lagged. */
const OVERLAP = 1000;

export interface PositionDependencies {
  bus: Bus;
  settings: Settings;
  allowances: FollowedAllowances;
  onDecision(decision: Decision): void;
}

interface Passed extends Listed {
  /** It may be a spend from an allowance, and so go unlisted once that allowance has ended. */
  isAgents: boolean;
}

/**
 * How far along one wallet's transactions we are. It numbers the decisions, and publishes each exactly once.
 * It is all that is kept of an idle wallet, so keep it small.
 */
export class Position implements Since {
  readonly wallet: string;
  /** The number of the last decision. */
  seq = 0;
  /** Every transaction up to this checkpoint is dealt with. Null before the first listing. */
  after: number | null;
  /** `after` as the progress note has it. */
  notedThrough: number | undefined;
  /** History is only known to be whole after this checkpoint. */
  historyFloor: number | null;
  readonly #deps: PositionDependencies;
  /** Transactions before this time are no decisions. */
  #startsAt = 0;
  #lastDecision: string | null = null;
  /** The last transaction dealt with, decision or not. Cursors are not kept, because their format changes. */
  #last: Passed | undefined;

  /** Takes up after the last decision on the bus, or the last inherited lesson. */
  static async resume(
    wallet: string,
    deps: PositionDependencies,
    noted: Progress | undefined,
  ): Promise<Position> {
    const { bus } = deps;
    const { inherited = 0, since = 0 } = (await bus.get(origins, wallet)) ?? {};
    const position = new Position(wallet, deps, noted);
    position.#startsAt = since;
    position.seq = await lastNumber(bus, decisions, wallet, Math.max(inherited, noted?.decisions ?? 0));
    if (position.seq === 0) return position;

    const key = keyOf(wallet, position.seq);
    const last = await (position.seq > inherited ? bus.get(decisions, key) : bus.get(lessons, key));
    if (!last)
      throw new Error(`Memory ${position.seq}, where this wallet's history goes on, is not on the bus.`);
    const { digest, checkpoint } = last;
    position.#lastDecision = digest;
    position.#moveTo({
      digest,
      checkpoint,
      isAgents: 'byAgent' in last ? last.byAgent === true : last.allowance !== undefined,
    });
    return position;
  }

  private constructor(wallet: string, deps: PositionDependencies, noted: Progress | undefined) {
    this.#deps = deps;
    this.wallet = wallet;
    this.after = noted?.scannedThrough ?? null;
    this.notedThrough = noted?.scannedThrough;
    this.historyFloor = noted?.historyFloor ?? null;
  }

  get allowances(): readonly string[] {
    return this.#deps.allowances.followed(this.wallet);
  }

  /** False once the wallet has an allowance that the listing knew nothing of. It must then be listed anew. */
  isCoveredBy(listing: Listing): boolean {
    return this.allowances.every((id) => listing.allowances.includes(id));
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
        if (sought && node.checkpoint > sought.checkpoint) sought = passOver(sought);
        if (!sought) transactions.push(node);
        else if (node.digest === sought.digest) sought = undefined;
      }
      listed += page.transactions.length;
      final = page.transactions.at(-1);
      yield { ...page, transactions };
    }
    const settled = (head ?? 0) - OVERLAP;
    if (sought && settled >= sought.checkpoint) sought = passOver(sought);
    // Checkpoints are indexed whole, so the one that ends a listing is done with. Listing it again is a cheap check
    // on the gateway, unless it may overflow a poll's page: then every poll would pay for it.
    const crowded = final && !sought && listed >= POLL_PAGE ? final.checkpoint : 0;
    const through = Math.max(settled, crowded);
    if (through > (this.after ?? 0)) this.after = through;
  }

  /** Publishes the transaction as the next decision, if it is one, and moves past it. */
  async pass({ digest, checkpoint, sender, at, activity, transaction }: Read): Promise<void> {
    const { wallet } = this;
    await this.#deps.allowances.notice(wallet, transaction);
    if (activity && at >= this.#startsAt) {
      if (sender !== wallet)
        throw new IntegrityError(`The gateway lists ${digest} here, but ${sender} sent it.`);
      const previousDigest = this.#lastDecision;
      await this.#publish({ ...activity, wallet, seq: this.seq + 1, digest, previousDigest, checkpoint, at });
      this.seq += 1;
      this.#lastDecision = digest;
    }
    this.#moveTo({ digest, checkpoint, isAgents: transaction.sender !== wallet });
  }

  async #publish(decision: Decision): Promise<void> {
    const { bus, onDecision } = this.#deps;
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
  #moveTo(mark: Passed): void {
    this.#last = mark;
    if (mark.checkpoint > 0) this.after = Math.max(this.after ?? 0, mark.checkpoint - 1);
  }

  /** A listing that starts later than we asked has hit the history floor. */
  #startAfter(bound: number | null): void {
    if (bound === null || bound <= (this.after ?? -1)) return;
    if (this.seq > 0 && !this.#deps.settings.ACCEPT_HISTORY_GAPS) {
      throw new IntegrityError(
        `The gateway has no history between checkpoints ${this.after ?? 0} and ${bound}, so decisions may be missing. Use an endpoint that keeps more, or set ACCEPT_HISTORY_GAPS=true.`,
      );
    }
    this.after = bound;
    this.historyFloor = bound;
  }
}

/** A listing has gone past the transaction where the wallet left off, and did not have it. */
function passOver({ digest, checkpoint, isAgents }: Passed): undefined {
  if (isAgents) return undefined;
  throw new QueryError(
    `The gateway does not list ${digest} at checkpoint ${checkpoint}, where this wallet left off.`,
  );
}
