import { keyOf } from '@shadowright/bus';
import { type Draft, revealDetails, savedControlsSchema, type WalletState } from '@shadowright/core';
import { type Origin, permitEvents } from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Needs } from '../parts.ts';
import { recoveryOf } from '../recovery/recovery.ts';
import { Projection, type ProjectionNeeds } from './projection.ts';
import { Snapshot } from './snapshot.ts';

const ALL = Number.POSITIVE_INFINITY;

export type WalletNeeds = ProjectionNeeds & Needs<'log' | 'policyFile' | 'recovery'>;
type Drafts = Draft | readonly Draft[] | undefined;
export type Decide = (state: WalletState) => Drafts | Promise<Drafts>;

/**
 * Reads and writes one wallet's ledger. A writer folds through entry k-1 and creates k. If k is taken it reads on and
 * decides again, so any number of replicas write one order of events. Use a state at once: it changes as more is read.
 */
export class Wallet {
  readonly address: string;
  readonly #needs: WalletNeeds;
  readonly #origin: Origin;
  readonly #snapshot: Snapshot;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #onUsed: (state: WalletState) => void;
  #projection: Projection | undefined;

  constructor(needs: WalletNeeds, origin: Origin, onUsed: (state: WalletState) => void = () => {}) {
    this.address = origin.wallet;
    this.#needs = needs;
    this.#origin = origin;
    this.#onUsed = onUsed;
    this.#snapshot = new Snapshot(needs, origin.wallet);
  }

  /** The present state. It writes no event. */
  read(): Promise<WalletState> {
    return this.#inTurn(async (projection) => {
      if (await projection.isCurrent()) return projection.state;
      await projection.readLedger();
      return (await projection.readMemories(ALL, () => false)) ? projection.state : projection.preview();
    });
  }

  /** The state as of the last read or write, without a look-up. */
  lastRead(): Promise<WalletState> {
    return this.#inTurn(async ({ state }) => state);
  }

  /** Stores the events that follow from everything on the bus. */
  settle(): Promise<WalletState> {
    return this.#inTurn((projection) => this.#settle(projection, ALL));
  }

  /**
   * Stores the events that follow from the memories up to `seq`, without first looking for other writers' entries.
   * That spares a look-up for each lesson: an event from a stale ledger finds its entry taken.
   */
  settleThrough(seq: number): Promise<WalletState> {
    const isOpen = this.#projection !== undefined;
    return this.#inTurn(async (projection) => {
      const isDone = isOpen && (await projection.readMemories(seq, (due) => this.#append(projection, due)));
      return isDone ? projection.state : this.#settle(projection, seq);
    });
  }

  /** Appends what `decide` makes of the present state, and says whether it made anything. It may be asked again. */
  write(decide: Decide): Promise<boolean> {
    return this.#inTurn(async (projection) => {
      for (;;) {
        const drafts = [(await decide(await this.#settle(projection, ALL))) ?? []].flat();
        let stored = 0;
        for (const draft of drafts) {
          if (!(await this.#append(projection, draft))) break;
          stored += 1;
        }
        if (stored === drafts.length) return stored > 0;
      }
    });
  }

  #inTurn<T>(work: (projection: Projection) => Promise<T>): Promise<T> {
    return this.#queue.add(async () => {
      const wasOpen = this.#projection !== undefined;
      this.#projection ??= await this.#open();
      const result = await work(this.#projection);
      if (!wasOpen) await this.#snapshot.saveIfSlowToOpen(this.#projection.state);
      this.#onUsed(this.#projection.state);
      return result;
    });
  }

  async #open(): Promise<Projection> {
    const { policyFile, sealKeys } = this.#needs;
    const { wallet, source, controls: encrypted } = this.#origin;
    const saved = encrypted
      ? revealDetails(sealKeys.secret, { wallet, encrypted }, savedControlsSchema)
      : undefined;
    const file = { documents: policyFile.documentsFor(this.address), readAt: policyFile.readAt };
    return new Projection(
      this.#needs,
      this.address,
      {
        origin: { inherited: this.#origin.inherited, source, saved },
        file,
        recovery: recoveryOf(this.#origin, this.#needs.recovery),
      },
      await this.#snapshot.load(),
    );
  }

  async #settle(projection: Projection, through: number): Promise<WalletState> {
    for (let isDone = await projection.isCurrent(); !isDone; ) {
      await projection.readLedger();
      isDone = await projection.readMemories(through, (due) => this.#append(projection, due));
    }
    await this.#snapshot.saveIfStale(projection.state);
    return projection.state;
  }

  async #append(projection: Projection, draft: Draft): Promise<boolean> {
    const event = projection.nextEvent(draft);
    const created = await this.#needs.bus.create(permitEvents, keyOf(this.address, event.data.entry), event);
    if (created) projection.apply(event);
    return created;
  }
}
