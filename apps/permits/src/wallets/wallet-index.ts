import { EventEmitter } from 'node:events';
import type { Progress, Watch } from '@shadowright/shared';
import { ScratchDatabase } from '@shadowright/shared/scratch';
import type { Summary } from '../streams.ts';
import { countsOf, Totals } from './totals.ts';

/** All that a replica knows of a wallet that is not open. The rest is looked up when it is needed. */
export interface IndexEntry {
  isWatched: boolean;
  /** The name that it is watched by. */
  label: string | null;
  isBackfilling: boolean;
  isAutomated: boolean;
  /** Its summary's, or -1 while it has none. */
  version: number;
  lastActivityAt: number | null;
  /** What it adds to the totals. */
  counts: number[];
}

const UNKNOWN: IndexEntry = {
  isWatched: false,
  label: null,
  isBackfilling: false,
  isAutomated: false,
  version: -1,
  lastActivityAt: null,
  counts: [],
};

export interface Search {
  /** In lower case. It is looked for in the address and the label. */
  text: string;
  /** These match whatever the text. */
  also: string[];
  only: string | null;
  offset: number;
  limit: number;
}

/**
 * Enough of every wallet to list, count and schedule them, kept out of memory.
 * It emits `change` when a wallet may need upkeep, and `stale` when a summary was covered by an older one.
 */
export class WalletIndex extends EventEmitter<{ change: [wallet: string]; stale: [wallet: string] }> {
  readonly totals = new Totals();
  readonly #database = new ScratchDatabase(
    'CREATE TABLE wallets (wallet PRIMARY KEY, isWatched, label, lastActivityAt, entry)',
  );
  #watched = 0;

  get watched(): number {
    return this.#watched;
  }

  get(wallet: string): IndexEntry | undefined {
    const [row] = this.#database.query<{ entry: string }>(
      'SELECT entry FROM wallets WHERE wallet = ?',
      wallet,
    );
    return row && JSON.parse(row.entry);
  }

  wallets(): Generator<string> {
    return this.#database.wallets('wallets');
  }

  /** Watched wallets, the latest active first. One with no activity was probably added a moment ago, and leads. */
  search({ text, also, only, offset, limit }: Search): { wallets: string[]; total: number } {
    const matching = `FROM wallets WHERE isWatched AND ${only ? 'wallet = ?1' : '?1 IS NULL'}
      AND (instr(wallet, ?2) OR instr(label, ?2) OR wallet IN (SELECT value FROM json_each(?3)))`;
    const values = [only, text, JSON.stringify(also)];
    const [count] = this.#database.query<{ total: number }>(
      `SELECT count(*) AS total ${matching}`,
      ...values,
    );
    const page = this.#database.query<{ wallet: string }>(
      `SELECT wallet ${matching} ORDER BY lastActivityAt DESC NULLS FIRST, rowid LIMIT ?4 OFFSET ?5`,
      ...values,
      limit,
      offset,
    );
    return { wallets: page.map(({ wallet }) => wallet), total: count?.total ?? 0 };
  }

  setWatch(wallet: string, watch: Watch | undefined): void {
    const before = this.get(wallet) ?? UNKNOWN;
    this.#store(wallet, { ...before, isWatched: !!watch, label: watch?.name ?? null });
    this.#watched += Number(!!watch) - Number(before.isWatched);
    this.emit('change', wallet);
  }

  setProgress(wallet: string, progress: Progress | undefined): void {
    this.#setFlag(wallet, 'isBackfilling', progress?.phase === 'backfilling');
  }

  setAutomated(wallet: string, isAutomated: boolean): void {
    this.#setFlag(wallet, 'isAutomated', isAutomated);
  }

  setSummary(wallet: string, summary: Summary | undefined): void {
    const before = this.get(wallet) ?? UNKNOWN;
    const { version = -1, lastActivityAt = null } = summary ?? {};
    const counts = summary ? countsOf(summary) : [];
    this.#store(wallet, { ...before, version, lastActivityAt, counts });
    this.totals.replace(before.counts, counts);
    this.emit('change', wallet);
    if (summary && version < before.version) this.emit('stale', wallet);
  }

  #setFlag(wallet: string, flag: 'isBackfilling' | 'isAutomated', isSet: boolean): void {
    const before = this.get(wallet) ?? UNKNOWN;
    if (before[flag] === isSet) return;
    this.#store(wallet, { ...before, [flag]: isSet });
    this.emit('change', wallet);
  }

  #store(wallet: string, entry: IndexEntry): void {
    const { isWatched, isBackfilling, isAutomated, version, label, lastActivityAt } = entry;
    if (isWatched || isBackfilling || isAutomated || version >= 0) {
      const sql = `INSERT INTO wallets VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET isWatched = ?2, label = ?3, lastActivityAt = ?4, entry = ?5`;
      // SQLite's own lower() knows only ASCII.
      const searched = label?.toLowerCase() ?? null;
      this.#database.query(sql, wallet, Number(isWatched), searched, lastActivityAt, JSON.stringify(entry));
    } else this.#database.query('DELETE FROM wallets WHERE wallet = ?', wallet);
  }
}
