import { keyOf, readNumbered } from '@shadowright/bus';
import {
  addEvent,
  addMemory,
  breakTally,
  type Draft,
  decideNext,
  IntegrityError,
  messageOf,
  type PermitEvent,
  revealDetails,
  toEvent,
  type WalletSetup,
  type WalletState,
} from '@shadowright/core';
import { lessons, permitEvents } from '@shadowright/shared';
import type { Needs } from '../parts.ts';

export type ProjectionNeeds = Needs<'bus' | 'clock' | 'network' | 'sealKeys'>;

/** A wallet's state, folded from the bus. It writes nothing. */
export class Projection {
  state: WalletState;
  readonly #needs: ProjectionNeeds;
  readonly #wallet: string;
  readonly #setup: WalletSetup;
  /** Whether the state is known to call for no event. */
  #isSettled = false;

  constructor(needs: ProjectionNeeds, wallet: string, setup: WalletSetup, state: WalletState) {
    this.#needs = needs;
    this.#wallet = wallet;
    this.#setup = setup;
    this.state = state;
  }

  /** Whether the bus has nothing new, and no event is due. It is the usual case, so both look-ups go at once. */
  async isCurrent(): Promise<boolean> {
    if (!this.#isSettled) return false;
    const { bus } = this.#needs;
    const { ledger, tally } = this.state;
    const next = Promise.all([
      bus.get(permitEvents, keyOf(this.#wallet, ledger.entries + 1)),
      bus.get(lessons, keyOf(this.#wallet, tally.memories + 1)),
    ]);
    // Reading on meets the same failure, and knows what to make of it.
    return next.then(
      ([event, memory]) => !event && !memory,
      () => false,
    );
  }

  async readLedger(): Promise<void> {
    const { bus } = this.#needs;
    for await (const event of readNumbered(bus, permitEvents, this.#wallet, this.state.ledger.entries)) {
      this.apply(event);
    }
  }

  /**
   * Folds the memories up to `through`. Each event that falls due on the way goes to `onDue`, which must apply it or
   * answer false. False if that stopped the fold.
   */
  async readMemories(through: number, onDue: (draft: Draft) => boolean | Promise<boolean>): Promise<boolean> {
    let folding: WalletState | undefined;
    let memories: AsyncIterator<void> | undefined;
    for (;;) {
      const due = this.#isSettled ? undefined : decideNext(this.state, this.#setup);
      this.#isSettled = !due;
      if (due && !(await onDue(due))) return false;
      if (due) continue;
      // An event such as a new policy gives a new state, whose fold starts from the first memory.
      if (folding !== this.state) [folding, memories] = [this.state, this.#foldOneByOne(through)];
      if ((await memories?.next())?.done) return true;
    }
  }

  /** The state as it will be once a writer has stored the events that are due. */
  async preview(): Promise<WalletState> {
    const copy = new Projection(this.#needs, this.#wallet, this.#setup, structuredClone(this.state));
    await copy.readMemories(Number.POSITIVE_INFINITY, (draft) => {
      copy.apply(copy.nextEvent(draft));
      return true;
    });
    return copy.state;
  }

  nextEvent(draft: Draft): PermitEvent {
    const { clock, network, sealKeys } = this.#needs;
    const { ledger, tally } = this.state;
    const place = {
      wallet: this.#wallet,
      entry: ledger.entries + 1,
      seq: Math.max(tally.memories, ledger.seq),
    };
    return toEvent(draft, { ...place, network, now: clock.now() }, sealKeys.secret);
  }

  apply(event: PermitEvent): void {
    const { secret } = this.#needs.sealKeys;
    this.#isSettled = false;
    this.state = addEvent(this.state, event, (schema) => revealDetails(secret, event.data, schema));
  }

  async *#foldOneByOne(through: number): AsyncGenerator<void> {
    const { state } = this;
    if (state.tally.broken) return;
    const last = Math.max(through, state.ledger.seq);
    try {
      for await (const memory of readNumbered(
        this.#needs.bus,
        lessons,
        this.#wallet,
        state.tally.memories,
        last,
      )) {
        this.#isSettled = false;
        yield addMemory(state, memory);
      }
    } catch (error) {
      if (!(error instanceof IntegrityError)) throw error;
      this.#isSettled = false;
      state.tally = breakTally(state.tally, messageOf(error));
      yield;
    }
  }
}
