import type { Bus } from '@shadowright/bus';
import { type Allowance, DAY } from '@shadowright/core';
import { allowances, type Clock } from '@shadowright/shared';
import { followAllowances, type SuiTransaction } from '@shadowright/sui';
import PQueue from 'p-queue';

/** Spends from just before an expiry must still be found after the observer has been down for a while. */
const FOLLOWED_AFTER_EXPIRY_MS = 30 * DAY;

type Change = (before: readonly Allowance[]) => readonly Allowance[];

/** Each wallet's allowances, in memory and on the bus. Only the observer that holds the lease writes them. */
export class AllowanceNotes {
  readonly #bus: Bus;
  readonly #clock: Clock;
  readonly #byWallet = new Map<string, readonly Allowance[]>();
  readonly #funders = new Map<string, string>();
  readonly #writes = new PQueue({ concurrency: 1 });

  static async open(bus: Bus, clock: Clock): Promise<AllowanceNotes> {
    const notes = new AllowanceNotes(bus, clock);
    for await (const { key, value } of bus.read(allowances)) notes.#keep(key, value.allowances);
    return notes;
  }

  private constructor(bus: Bus, clock: Clock) {
    this.#bus = bus;
    this.#clock = clock;
  }

  get all(): ReadonlyMap<string, readonly Allowance[]> {
    return this.#byWallet;
  }

  /** The ids of the allowances whose spends are to be read beside what the wallet sends. */
  followed(wallet: string): string[] {
    const since = this.#clock.now() - FOLLOWED_AFTER_EXPIRY_MS;
    return (this.#byWallet.get(wallet) ?? [])
      .filter(({ revoked, expiresAt }) => !revoked && expiresAt > since)
      .map(({ id }) => id);
  }

  keys(): Iterable<string> {
    return this.#byWallet.keys();
  }

  delete(wallet: string): void {
    for (const { id } of this.#byWallet.get(wallet) ?? []) this.#funders.delete(id);
    this.#byWallet.delete(wallet);
  }

  funderOf(allowance: string): string | undefined {
    return this.#funders.get(allowance);
  }

  /** Takes in each transaction that is read for a wallet, in chain order. Reading one again changes nothing. */
  async notice(wallet: string, transaction: SuiTransaction): Promise<void> {
    const change: Change = (before) => followAllowances(before, wallet, transaction);
    const known = this.#byWallet.get(wallet) ?? [];
    // Nearly every transaction changes nothing, and need not wait its turn.
    if (change(known) !== known) await this.update(wallet, change);
  }

  update(wallet: string, change: Change): Promise<void> {
    return this.#writes.add(async () => {
      // From the bus, where a wallet that has been forgotten has nothing left.
      const next = change((await this.#bus.get(allowances, wallet))?.allowances ?? []);
      await this.#bus.put(allowances, wallet, { wallet, allowances: next });
      this.#keep(wallet, next);
    });
  }

  #keep(wallet: string, known: readonly Allowance[]): void {
    this.#byWallet.set(wallet, known);
    for (const { id } of known) this.#funders.set(id, wallet);
  }
}
