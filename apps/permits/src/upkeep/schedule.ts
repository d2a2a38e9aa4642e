import { setImmediate } from 'node:timers/promises';
import type { Share } from '@shadowright/bus';
import { ScratchDatabase } from '@shadowright/shared/scratch';
import type { WalletIndex } from '../wallets/wallet-index.ts';

const WALLETS_A_TURN = 200;

/** Which of this replica's wallets are due for upkeep: each that has changed since its last visit, and each whose time has come. */
export class Schedule {
  readonly #index: WalletIndex;
  readonly #share: Share;
  /** A row for each wallet that this replica visits, with the time of the next visit. Infinity is never. */
  readonly #database = new ScratchDatabase(
    'CREATE TABLE visits (wallet PRIMARY KEY, at); CREATE INDEX in_order ON visits (at)',
  );
  readonly #visiting = new Set<string>();
  #shareVersion: number | undefined;
  #now = 0;

  constructor(index: WalletIndex, share: Share) {
    this.#index = index;
    this.#share = share;
    index.on('change', (wallet) => {
      if (this.#isToVisit(wallet)) this.#plan(wallet, 'UPDATE SET at = min(at, ?2)');
      else this.#drop(wallet);
    });
  }

  /** Makes due the wallets whose time has come, and those that have just fallen to this replica. */
  async advanceTo(now: number): Promise<void> {
    // What was due stays so when the clock steps back.
    if (now < this.#now) this.#database.query('UPDATE visits SET at = ? WHERE at <= ?', now, this.#now);
    this.#now = now;
    const { version } = this.#share;
    if (version === this.#shareVersion) return;
    let count = 0;
    for (const wallet of this.#index.wallets()) {
      if (this.#isToVisit(wallet)) this.#plan(wallet, 'NOTHING');
      else this.#drop(wallet);
      if (++count % WALLETS_A_TURN === 0) await setImmediate();
    }
    this.#shareVersion = version;
  }

  /** The wallets that are due, longest first, also those that fall due meanwhile. Each must be given to `finish`. */
  *take(): Generator<string> {
    for (let wallet = this.#firstDue(); wallet; wallet = this.#firstDue()) {
      // The replicas have changed, and the next advance divides the wallets anew. Two must not prepare the same chore.
      if (!this.#share.has(wallet)) return;
      this.#database.query('UPDATE visits SET at = ? WHERE wallet = ?', Number.POSITIVE_INFINITY, wallet);
      this.#visiting.add(wallet);
      yield wallet;
    }
  }

  finish(wallet: string, nextAt: number): void {
    this.#visiting.delete(wallet);
    // Not before the next advance, so that a time that has passed cannot keep a worker to one wallet.
    const at = Math.max(nextAt, this.#now + 1);
    this.#database.query('UPDATE visits SET at = min(at, ?) WHERE wallet = ?', at, wallet);
  }

  /** Leaving a wallet out loses nothing: its first summary, or the end of its backfill, makes it due. */
  #isToVisit(wallet: string): boolean {
    const entry = this.#share.has(wallet) ? this.#index.get(wallet) : undefined;
    return entry !== undefined && entry.version >= 0 && !entry.isBackfilling;
  }

  #firstDue(): string | undefined {
    const sql = 'SELECT wallet FROM visits WHERE at <= ? ORDER BY at LIMIT ?';
    const due = this.#database.query<{ wallet: string }>(sql, this.#now, this.#visiting.size + 1);
    return due.find(({ wallet }) => !this.#visiting.has(wallet))?.wallet;
  }

  #plan(wallet: string, ifPlanned: string): void {
    this.#database.query(`INSERT INTO visits VALUES (?1, ?2) ON CONFLICT DO ${ifPlanned}`, wallet, this.#now);
  }

  #drop(wallet: string): void {
    this.#database.query('DELETE FROM visits WHERE wallet = ?', wallet);
  }
}
