import type { Bus } from '@shadowright/bus';
import { addressNames } from './streams.ts';

const NONE: ReadonlyMap<string, string> = new Map();

/** Each owner's own names for addresses. They are for display only, and outlast watching. */
export class Names {
  readonly #bus: Bus;
  readonly #byWallet = new Map<string, Map<string, string>>();

  private constructor(bus: Bus) {
    this.#bus = bus;
  }

  static async open(bus: Bus): Promise<Names> {
    const names = new Names(bus);
    await bus.mirror(addressNames, (key, note) => {
      const [wallet = '', address] = key.split('.');
      // The address alone is a wallet that was forgotten.
      if (address) names.#keep(wallet, address, note?.name);
      else names.#byWallet.delete(wallet);
    });
    return names;
  }

  /** By address. */
  of(wallet: string): ReadonlyMap<string, string> {
    return this.#byWallet.get(wallet) ?? NONE;
  }

  /** Undefined removes the name. */
  async set(wallet: string, address: string, name: string | undefined): Promise<void> {
    const key = `${wallet}.${address}`;
    await (name ? this.#bus.put(addressNames, key, { wallet, name }) : this.#bus.remove(addressNames, key));
    // The mirror brings the same a moment later; this is so that the caller's next request sees it.
    this.#keep(wallet, address, name);
  }

  #keep(wallet: string, address: string, name: string | undefined): void {
    const names = this.#byWallet.get(wallet) ?? new Map<string, string>();
    this.#byWallet.set(wallet, names);
    if (name) names.set(address, name);
    else names.delete(address);
  }
}
