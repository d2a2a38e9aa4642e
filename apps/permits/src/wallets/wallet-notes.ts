import type { Bus, Note } from '@shadowright/bus';

/** This replica's copy of notes whose keys are `<wallet>.<id>`. */
export class WalletNotes<T extends object> {
  readonly #bus: Bus;
  readonly #topic: Note<T>;
  readonly #byWallet = new Map<string, Map<string, T>>();

  private constructor(bus: Bus, topic: Note<T>) {
    this.#bus = bus;
    this.#topic = topic;
  }

  static async mirror<T extends object>(bus: Bus, topic: Note<T>): Promise<WalletNotes<T>> {
    const notes = new WalletNotes(bus, topic);
    await bus.mirror(topic, (key, note) => {
      const [wallet = '', id] = key.split('.');
      // The address alone is a wallet that was forgotten.
      if (id) notes.#keep(wallet, id, note);
      else notes.#byWallet.delete(wallet);
    });
    return notes;
  }

  /** By id. */
  of(wallet: string): ReadonlyMap<string, T> {
    return this.#byWallet.get(wallet) ?? new Map();
  }

  async put(wallet: string, id: string, note: T): Promise<void> {
    await this.#bus.put(this.#topic, `${wallet}.${id}`, note);
    // The mirror brings the same a moment later; this is so that the caller's next request sees it.
    this.#keep(wallet, id, note);
  }

  /** False if there is no such note. */
  async remove(wallet: string, id: string): Promise<boolean> {
    if (!this.of(wallet).has(id)) return false;
    await this.#bus.remove(this.#topic, `${wallet}.${id}`);
    this.#keep(wallet, id, undefined);
    return true;
  }

  #keep(wallet: string, id: string, note: T | undefined): void {
    const notes = this.#byWallet.get(wallet) ?? new Map<string, T>();
    if (note) notes.set(id, note);
    else notes.delete(id);
    if (notes.size > 0) this.#byWallet.set(wallet, notes);
    else this.#byWallet.delete(wallet);
  }
}
