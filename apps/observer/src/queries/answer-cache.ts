import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import type { Clock } from '@shadowright/shared';

/** The version is in the name: another release starts its own file. */
const FILE = 'answers-1.sqlite';
const MAX_ANSWERS = 20_000;
const NOT_A_DATABASE = 26;
const CORRUPT = 11;

const SCHEMA = `
  PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
  CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, json TEXT NOT NULL, at INTEGER NOT NULL)`;

/** Answers that do not change, on disk, so that they are paid for once. Deleting the file only costs credits. */
export class AnswerCache {
  readonly #database: DatabaseSync;
  readonly #clock: Clock;
  readonly #select: StatementSync;
  readonly #insert: StatementSync;
  readonly #trim: StatementSync;

  /** Without a folder, nothing outlives the process. */
  constructor(folder: string | null, clock: Clock) {
    if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#database = open(folder ? join(folder, FILE) : ':memory:');
    this.#clock = clock;
    this.#select = this.#database.prepare('SELECT json FROM answers WHERE key = ? AND at >= ?');
    this.#insert = this.#database.prepare('INSERT OR REPLACE INTO answers VALUES (?, ?, ?)');
    this.#trim = this.#database.prepare('DELETE FROM answers WHERE rowid <= ?');
  }

  get<T>(key: string, maxAgeMs = Number.POSITIVE_INFINITY): T | undefined {
    const json = this.#select.get(key, Math.max(0, this.#clock.now() - maxAgeMs))?.json;
    return typeof json === 'string' ? JSON.parse(json) : undefined;
  }

  set(key: string, answer: unknown): void {
    try {
      const { lastInsertRowid } = this.#insert.run(key, JSON.stringify(answer), this.#clock.now());
      this.#trim.run(Number(lastInsertRowid) - MAX_ANSWERS);
    } catch {
      // The answer is paid for, and still good when a full disk cannot keep it.
    }
  }

  /** The stored answer, or else the one that `ask` gives. */
  async remember<T>(key: string, ask: () => Promise<T>, maxAgeMs?: number): Promise<T> {
    const known = this.get<T>(key, maxAgeMs);
    if (known !== undefined) return known;
    const answer = await ask();
    this.set(key, answer);
    return answer;
  }

  /** Removes the answers whose key begins with the wallet's address, and the names that point to it. */
  forget(wallet: string): void {
    const { changes } = this.#database
      .prepare(
        "DELETE FROM answers WHERE key BETWEEN ?1 AND ?1 || '~' OR (key BETWEEN 'name ' AND 'name!' AND json = json_quote(?1))",
      )
      .run(wallet);
    if (changes > 0) this.#database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.#database.close();
  }
}

function open(path: string): DatabaseSync {
  const database = new DatabaseSync(path);
  try {
    database.exec(SCHEMA);
    return database;
  } catch (error) {
    database.close();
    if (![NOT_A_DATABASE, CORRUPT].includes((error as { errcode: number }).errcode)) throw error;
    rmSync(path);
    return open(path);
  }
}
