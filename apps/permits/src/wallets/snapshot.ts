import {
  IntegrityError,
  messageOf,
  newWalletState,
  versionOf,
  type WalletState,
  walletStateSchema,
} from '@shadowright/core';
import type { Needs } from '../parts.ts';
import { snapshotsOf } from '../streams.ts';

const SAVE_EVERY = 128;
/** A wallet that had to be opened again is likely to be so more often, as when many agents poll. */
const MOST_TO_REOPEN = 24;
const snapshots = snapshotsOf(walletStateSchema);

/** A short cut to one wallet's state. The facts can always rebuild it. */
export class Snapshot {
  readonly #needs: Needs<'bus' | 'log'>;
  readonly #wallet: string;
  #version = 0;

  constructor(needs: Needs<'bus' | 'log'>, wallet: string) {
    this.#needs = needs;
    this.#wallet = wallet;
  }

  async load(): Promise<WalletState> {
    const stored = await this.#needs.bus.get(snapshots, this.#wallet).catch((error) => {
      // One in another release's shape is passed over.
      if (!(error instanceof IntegrityError)) throw error;
    });
    const state = stored ?? newWalletState();
    this.#version = versionOf(state);
    return state;
  }

  saveIfStale(state: WalletState): Promise<void> {
    return this.#saveIfBehind(state, Math.max(SAVE_EVERY, versionOf(state) / 64));
  }

  saveIfSlowToOpen(state: WalletState): Promise<void> {
    return this.#saveIfBehind(state, MOST_TO_REOPEN);
  }

  async #saveIfBehind(state: WalletState, facts: number): Promise<void> {
    const version = versionOf(state);
    // A broken history is never folded further, so its snapshot would outlast a repair or an upgrade.
    if (version - this.#version < facts || state.tally.broken) return;
    this.#version = version;
    await this.#needs.bus.put(snapshots, this.#wallet, state).catch((error) => {
      this.#needs.log.warn({ wallet: this.#wallet }, `No snapshot was stored: ${messageOf(error)}`);
    });
  }
}
