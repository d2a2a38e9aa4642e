import { EventEmitter } from 'node:events';
import { statfsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { compress } from '@shadowright/core';
import { textOf } from '../stored-body.ts';
import { type Stored, UnavailableError } from '../transport.ts';
import { causeOf, erasePurged, lockDatabase, NOTES_FROM, openDatabase } from './database.ts';

const PAGE = 256;
/** How long a failed write counts against readiness. On a full disk, small writes may still succeed in between. */
const FAILURE_COUNTS_MS = 10_000;
const LEAST_FREE_BYTES = 1_000_000;
/** Until a checkpoint, new messages are only in the write-ahead log. */
const CHECKPOINT_MS = 10_000;
/** Rewriting holds up everything else, so a larger database waits for the next start. */
const MOST_BYTES_TO_REWRITE = 100_000_000;

const QUERIES = {
  create: `INSERT OR IGNORE INTO messages (position, stream, key, body) VALUES (1 + max(
    coalesce((SELECT max(position) FROM messages WHERE position < ${NOTES_FROM}), 0),
    coalesce((SELECT max(last_position) FROM purges WHERE last_position < ${NOTES_FROM}), 0)), ?, ?, ?)`,
  put: 'INSERT OR REPLACE INTO messages (stream, key, body) VALUES (?, ?, ?)',
  get: 'SELECT body FROM messages WHERE stream = ? AND key = ?',
  page: 'SELECT position, key, body FROM messages WHERE stream = ? AND position > ? ORDER BY position LIMIT ?',
  pageUnder: `SELECT position, key, body FROM messages
    WHERE stream = ? AND key > ? AND key < ? AND +position > ? ORDER BY +position LIMIT ${PAGE}`,
  last: `SELECT max(coalesce((SELECT max(position) FROM messages WHERE stream = ?1), 0),
    coalesce((SELECT last_position FROM purges WHERE stream = ?1), 0)) AS n`,
  countAfter: 'SELECT count(*) AS n FROM messages WHERE stream = ? AND position > ?',
  progress: 'SELECT done_through AS n FROM consumers WHERE name = ?',
  saveProgress: 'INSERT OR REPLACE INTO consumers VALUES (?, ?)',
  size: 'SELECT page_count * page_size AS n FROM pragma_page_count, pragma_page_size',
  nextStream: 'SELECT min(stream) AS stream FROM messages WHERE stream > ?',
  notePurge: 'INSERT OR REPLACE INTO purges VALUES (?, ?, 0)',
  purge:
    "DELETE FROM messages WHERE stream = ?1 AND key >= ?2 AND key < ?2 || '/' AND (key = ?2 OR key > ?2 || '.')",
};

interface Write {
  /** The stream that gains a message, if any. */
  stream?: string;
  run(): boolean;
  result: PromiseWithResolvers<boolean>;
}

export type Row = Omit<Stored, 'body'> & { body: Uint8Array | string };

/** Messages in SQLite. Emits a stream's name once new messages in it are on disk. */
export class EmbeddedStore extends EventEmitter {
  readonly #path: string;
  readonly #database: DatabaseSync;
  readonly #statements: Record<keyof typeof QUERIES, StatementSync>;
  readonly #opened: DisposableStack;
  #writes: Write[] = [];
  #failedAt = Number.NEGATIVE_INFINITY;

  constructor(path: string) {
    super();
    this.setMaxListeners(0);
    using opened = new DisposableStack();
    opened.use(lockDatabase(path));
    this.#path = path;
    this.#database = opened.use(openDatabase(path));
    const prepared = Object.entries(QUERIES).map(([name, sql]) => [name, this.#database.prepare(sql)]);
    this.#statements = Object.fromEntries(prepared);
    this.#maintain(() => erasePurged(this.#database));
    const checkpoint = (): void => this.#database.exec('PRAGMA wal_checkpoint(PASSIVE)');
    opened.use(setInterval(() => this.#maintain(checkpoint), CHECKPOINT_MS).unref());
    this.#opened = opened.move();
  }

  write(query: 'create' | 'put', stream: string, key: string, body: string): Promise<boolean> {
    return this.#enqueue(
      () => this.#statements[query].run(stream, key, compress(body, key)).changes > 0,
      stream,
    );
  }

  get(stream: string, key: string): string | undefined {
    const row = this.#statements.get.get(stream, key) as Row | undefined;
    return row && textOf(key, row.body);
  }

  page(stream: string, after: number, limit = PAGE): Row[] {
    return this.#statements.page.all(stream, after, limit) as Row[];
  }

  pageUnder(stream: string, under: string, after: number): Row[] {
    return this.#statements.pageUnder.all(stream, `${under}.`, `${under}/`, after) as Row[];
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

  saveProgress(consumer: string, doneThrough: number): Promise<boolean> {
    return this.#enqueue(() => this.#statements.saveProgress.run(consumer, doneThrough).changes > 0);
  }

  async purge(key: string): Promise<void> {
    const { nextStream, notePurge, purge, size } = this.#statements;
    await this.#enqueue(() => {
      for (let stream = nextStream.get('')?.stream; stream; stream = nextStream.get(stream)?.stream) {
        notePurge.run(stream, this.lastPosition(`${stream}`));
        purge.run(stream, key);
      }
      return true;
    });
    if (Number(size.get()?.n) <= MOST_BYTES_TO_REWRITE) erasePurged(this.#database);
  }

  get isOpen(): boolean {
    return this.#database.isOpen;
  }

  get isWritable(): boolean {
    if (!this.isOpen || performance.now() - this.#failedAt < FAILURE_COUNTS_MS) return false;
    if (this.#path === ':memory:') return true;
    const { bavail, bsize } = statfsSync(dirname(this.#path));
    return bavail * bsize >= LEAST_FREE_BYTES;
  }

  close(): void {
    this.#commit();
    this.#opened.dispose();
  }

  /** Writes of one turn of the event loop share a transaction, and so one sync to disk. */
  #enqueue(run: Write['run'], stream?: string): Promise<boolean> {
    const result = Promise.withResolvers<boolean>();
    if (this.#writes.push({ stream, run, result }) === 1) setImmediate(() => this.#commit());
    return result.promise;
  }

  #commit(): void {
    const writes = this.#writes;
    if (writes.length === 0) return;
    this.#writes = [];
    try {
      this.#database.exec('BEGIN');
      const changed = writes.map(({ run }) => run());
      this.#database.exec('COMMIT');
      for (const [index, { result }] of writes.entries()) result.resolve(changed[index] ?? false);
    } catch (cause) {
      if (this.isOpen && this.#database.isTransaction) this.#database.exec('ROLLBACK');
      this.#failedAt = performance.now();
      const error = new UnavailableError(`The database cannot be written: ${causeOf(cause)}.`, { cause });
      for (const { result } of writes) result.reject(error);
      return;
    }
    for (const stream of new Set(writes.flatMap(({ stream }) => stream ?? []))) this.emit(stream);
  }

  #maintain(work: () => void): void {
    try {
      work();
    } catch {
      this.#failedAt = performance.now();
    }
  }
}
