import { EventEmitter } from 'node:events';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { InputError, messageOf } from '@shadowright/core';
import type { Stored } from './transport.ts';

const DATABASE_VERSION = 1;
const PAGE = 256;

const SCHEMA = `
  CREATE TABLE messages (
    position INTEGER PRIMARY KEY AUTOINCREMENT, stream TEXT NOT NULL, key TEXT NOT NULL, body TEXT NOT NULL,
    UNIQUE (stream, key));
  CREATE INDEX messages_in_order ON messages (stream, position);
  CREATE TABLE consumers (name TEXT PRIMARY KEY, done_through INTEGER NOT NULL);
  PRAGMA user_version = ${DATABASE_VERSION};`;

const QUERIES = {
  create: 'INSERT OR IGNORE INTO messages (stream, key, body) VALUES (?, ?, ?)',
  put: 'INSERT OR REPLACE INTO messages (stream, key, body) VALUES (?, ?, ?)',
  get: 'SELECT body FROM messages WHERE stream = ? AND key = ?',
  page: 'SELECT position, key, body FROM messages WHERE stream = ? AND position > ? ORDER BY position LIMIT ?',
  pageUnder: `SELECT position, key, body FROM messages
    WHERE stream = ? AND key > ? AND key < ? AND +position > ? ORDER BY +position LIMIT ${PAGE}`,
  last: 'SELECT coalesce(max(position), 0) AS n FROM messages WHERE stream = ?',
  countAfter: 'SELECT count(*) AS n FROM messages WHERE stream = ? AND position > ?',
  progress: 'SELECT done_through AS n FROM consumers WHERE name = ?',
  saveProgress: 'INSERT OR REPLACE INTO consumers VALUES (?, ?)',
};

interface Write {
  query: 'create' | 'put';
  row: [stream: string, key: string, body: string];
  result: PromiseWithResolvers<boolean>;
}

/** Messages in SQLite. Emits a stream's name once new messages in it are on disk. */
export class EmbeddedStore extends EventEmitter {
  readonly #database: DatabaseSync;
  readonly #statements: Record<keyof typeof QUERIES, StatementSync>;
  #writes: Write[] = [];

  constructor(path: string) {
    super();
    this.setMaxListeners(0);
    this.#database = openDatabase(path);
    const prepared = Object.entries(QUERIES).map(([name, sql]) => [name, this.#database.prepare(sql)]);
    this.#statements = Object.fromEntries(prepared);
  }

  /** Writes of one turn of the event loop share a transaction, and so one sync to disk. */
  write(query: Write['query'], ...row: Write['row']): Promise<boolean> {
    const result = Promise.withResolvers<boolean>();
    if (this.#writes.push({ query, row, result }) === 1) setImmediate(() => this.#commit());
    return result.promise;
  }

  get(stream: string, key: string): string | undefined {
    return this.#statements.get.get(stream, key)?.body as string | undefined;
  }

  page(stream: string, after: number, limit = PAGE): Stored[] {
    return this.#statements.page.all(stream, after, limit) as unknown as Stored[];
  }

  pageUnder(stream: string, under: string, after: number): Stored[] {
    return this.#statements.pageUnder.all(stream, `${under}.`, `${under}/`, after) as unknown as Stored[];
  }

  lastPosition(stream: string): number {
    return Number(this.#statements.last.get(stream)?.n);
  }

  countAfter(stream: string, position: number): number {
    return Number(this.#statements.countAfter.get(stream, position)?.n);
  }

  progress(consumer: string): number {
    return Number(this.#statements.progress.get(consumer)?.n ?? 0);
  }

  saveProgress(consumer: string, doneThrough: number): void {
    this.#statements.saveProgress.run(consumer, doneThrough);
  }

  get isOpen(): boolean {
    return this.#database.isOpen;
  }

  close(): void {
    this.#commit();
    this.#database.close();
  }

  #commit(): void {
    const writes = this.#writes;
    if (writes.length === 0) return;
    this.#writes = [];
    try {
      this.#database.exec('BEGIN');
      const changed = writes.map(({ query, row }) => this.#statements[query].run(...row).changes > 0);
      this.#database.exec('COMMIT');
      for (const [index, { result }] of writes.entries()) result.resolve(changed[index] ?? false);
    } catch (error) {
      if (this.isOpen && this.#database.isTransaction) this.#database.exec('ROLLBACK');
      for (const { result } of writes) result.reject(error);
      return;
    }
    for (const stream of new Set(writes.map(({ row }) => row[0]))) this.emit(stream);
  }
}

function openDatabase(path: string): DatabaseSync {
  try {
    const database = new DatabaseSync(path);
    database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
    const version = database.prepare('PRAGMA user_version').get()?.user_version;
    if (version === 0) database.exec(`BEGIN; ${SCHEMA} COMMIT`);
    else if (version !== DATABASE_VERSION) {
      throw new Error(`it has version ${version}, and this release reads ${DATABASE_VERSION}`);
    }
    return database;
  } catch (error) {
    const cause = messageOf(error).replace('database is locked', 'another Shadowright is using it');
    throw new InputError(`Cannot open ${path}: ${cause}.`);
  }
}
