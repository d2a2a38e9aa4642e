import { ScratchDatabase } from '@shadowright/shared/scratch';
import { LRUCache } from 'lru-cache';
import { type Figures, Holdings } from './holdings.ts';

const MAX_OPEN = 1000;

/**
 * Every wallet's holdings: those lately used in memory, and the rest in a scratch database.
 * Use one at once. After an `await` it may have been put away, and a change to it would be lost.
 */
export class HoldingsTable {
  readonly #database = new ScratchDatabase(
    'CREATE TABLE holdings (wallet PRIMARY KEY, stored, pending, pendingSince, expiresAt, dueAt, renewableAt, state)',
  );
  readonly #open = new LRUCache<string, Holdings>({
    max: MAX_OPEN,
    dispose: (holdings, _, reason) => reason === 'evict' && this.#putAway(holdings),
  });
  /** Those that cannot be put away, since a write under way tells its items by their identity, which a copy loses. */
  readonly #held = new Map<string, Holdings>();

  find(wallet: string): Holdings | undefined {
    const open = this.#open.get(wallet);
    if (open) return open;
    const holdings = this.#held.get(wallet) ?? this.#takeOut(wallet);
    this.#held.delete(wallet);
    if (holdings) this.#open.set(wallet, holdings);
    return holdings;
  }

  add(wallet: string): Holdings {
    const holdings = new Holdings(wallet);
    this.#open.set(wallet, holdings);
    return holdings;
  }

  delete(wallet: string): void {
    this.find(wallet);
    this.#open.delete(wallet);
  }

  /** With `by`, only those in which that time has come. */
  wallets(by?: { time: 'dueAt' | 'renewableAt'; now: number }): string[] {
    const inMemory = this.#inMemory().filter((holdings) => !by || holdings.earliest(by.time) <= by.now);
    const others = by
      ? this.#database.wallets('holdings', `${by.time} <= ?`, by.now)
      : this.#database.wallets('holdings');
    return [...inMemory.map(({ wallet }) => wallet), ...others];
  }

  /** The sums of every wallet's counts, and the earliest of their times. */
  totals(): Figures {
    const others = this.#database.query<Figures>(
      `SELECT total(stored) AS stored, total(pending) AS pending,
         coalesce(min(pendingSince), 9e999) AS pendingSince, coalesce(min(expiresAt), 9e999) AS expiresAt FROM holdings`,
    );
    return [...others, ...this.#inMemory().map((holdings) => holdings.figures())].reduce((a, b) => ({
      stored: a.stored + b.stored,
      pending: a.pending + b.pending,
      pendingSince: Math.min(a.pendingSince, b.pendingSince),
      expiresAt: Math.min(a.expiresAt, b.expiresAt),
    }));
  }

  #inMemory(): Holdings[] {
    return [...this.#open.values(), ...this.#held.values()];
  }

  #takeOut(wallet: string): Holdings | undefined {
    const sql = 'DELETE FROM holdings WHERE wallet = ? RETURNING state';
    const [row] = this.#database.query<{ state: Uint8Array }>(sql, wallet);
    return row && Holdings.fromBytes(row.state);
  }

  #putAway(holdings: Holdings): void {
    const { wallet, underWay } = holdings;
    this.#held.set(wallet, holdings);
    if (underWay.size > 0) return;
    const { stored, pending, pendingSince, expiresAt } = holdings.figures();
    const times = [pendingSince, expiresAt, holdings.earliest('dueAt'), holdings.earliest('renewableAt')];
    try {
      const sql = 'INSERT INTO holdings VALUES (?, ?, ?, ?, ?, ?, ?, ?)';
      this.#database.query(sql, wallet, stored, pending, ...times, holdings.toBytes());
      this.#held.delete(wallet);
    } catch {
      // With the disk full it stays in memory.
    }
  }
}
