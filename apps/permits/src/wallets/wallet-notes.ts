import type { Bus, Note } from '@shadowright/bus';
import { ScratchDatabase } from '@shadowright/shared/scratch';

interface Row {
  id: string;
  body: string;
}

/** This replica's copy of notes whose keys are `<wallet>.<id>`, kept out of memory. */
export class WalletNotes<T extends object> {
  readonly #bus: Bus;
  readonly #topic: Note<T>;
  readonly #database = new ScratchDatabase('CREATE TABLE notes (wallet, id, body, PRIMARY KEY (wallet, id))');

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
      else notes.#database.query('DELETE FROM notes WHERE wallet = ?', wallet);
    });
    return notes;
  }

  /** By id. */
  of(wallet: string): ReadonlyMap<string, T> {
    const rows = this.#database.query<Row>(
      'SELECT id, body FROM notes WHERE wallet = ? ORDER BY rowid',
      wallet,
    );
    return new Map(rows.map(({ id, body }) => [id, this.#topic.decode(body)]));
  }

  /** The wallets whose note about themselves passes the test. */
  whereOwn(test: (note: T) => boolean): string[] {
    const rows = this.#database.query<Row>('SELECT id, body FROM notes WHERE id = wallet');
    return rows.filter(({ body }) => test(this.#topic.decode(body))).map(({ id }) => id);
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
    const upsert = 'INSERT INTO notes VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET body = ?3';
    if (note) this.#database.query(upsert, wallet, id, this.#topic.encode(note));
    else this.#database.query('DELETE FROM notes WHERE wallet = ? AND id = ?', wallet, id);
  }
}
