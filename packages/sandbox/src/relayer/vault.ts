import { randomBytes, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import type { Conditions } from './options.ts';
import { Refusal } from './refusal.ts';

const SCHEMA = `
  PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version = 1;
  CREATE TABLE IF NOT EXISTS jobs (
    id TEXT PRIMARY KEY, key TEXT UNIQUE, namespace TEXT NOT NULL, blobId TEXT NOT NULL, size INTEGER NOT NULL,
    fate TEXT NOT NULL, acceptedAt INTEGER NOT NULL, doneAt INTEGER NOT NULL, expiresAt INTEGER NOT NULL,
    updatedAt INTEGER NOT NULL, text TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS by_namespace ON jobs (namespace);
  CREATE INDEX IF NOT EXISTS by_update ON jobs (updatedAt, id);`;

/** Why a job stored nothing: its upload failed, or its batch did before any upload. */
export type Failure = 'failed' | 'over-quota' | 'unsummarised';

/** A write, and the memory that it becomes. Its fate is drawn when it is accepted, and shows at `doneAt`. */
export interface Job {
  id: string;
  namespace: string;
  text: string;
  blobId: string;
  size: number;
  fate: Failure | 'stored' | 'stuck' | 'hollow' | 'deleted';
  acceptedAt: number;
  doneAt: number;
  /** When Walrus drops the blob, which is at the end of an epoch. */
  expiresAt: number;
  updatedAt: number;
}

export const JOB_ERRORS: Record<string, string | undefined> = {
  failed: 'Walrus upload failed',
  'over-quota': 'Storage quota exceeded',
  unsummarised: 'Embedding provider temporarily unavailable. The memory was not stored; retry shortly.',
} satisfies Record<Failure, string>;

export interface NamespaceRow {
  name: string;
  count: number;
  bytes: number;
  updatedAt: number;
}

/** Jobs and memories. Their states follow from the clock, so it can jump without anything running. */
export class Vault {
  readonly #database: DatabaseSync;
  readonly #conditions: Conditions;

  constructor(dataDir: string | undefined, conditions: Conditions) {
    this.#database = new DatabaseSync(dataDir ? join(dataDir, 'relayer.sqlite') : ':memory:');
    this.#database.exec(SCHEMA);
    this.#conditions = conditions;
  }

  /** Under a known key it gives the same job, and restarts it if it failed. */
  accept(namespace: string, text: string, key: string | null, failure?: Failure): string {
    const { clock, delays, random } = this.#conditions;
    const [known] = this.#all<Job>('SELECT * FROM jobs WHERE key = ?', key);
    if (known && (known.text !== text || known.namespace !== namespace)) {
      throw new Refusal(409, { error: 'idempotency_key was already used for a different request' });
    }
    if (known && !(known.fate in JOB_ERRORS && known.doneAt <= clock.now())) return known.id;
    const id = known?.id ?? randomUUID();
    const doneAt = clock.now() + Math.ceil(delays.writeMs + random() * delays.writeJitterMs);
    const blob = [randomBytes(32).toString('base64url'), Buffer.byteLength(text)];
    const epochEndsAt = doneAt - (doneAt % delays.epochMs) + delays.epochMs;
    const times = [clock.now(), doneAt, epochEndsAt + delays.lifeMs, doneAt];
    const row = [id, key, namespace, ...blob, failure ?? this.#drawFate(), ...times, text];
    this.#all('INSERT OR REPLACE INTO jobs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...row);
    return id;
  }

  job(id: string): Job | undefined {
    return this.#all<Job>('SELECT * FROM jobs WHERE id = ?', id)[0];
  }

  /** Those that are in the index, expired or not. */
  memories(namespace: string | null = null): Job[] {
    const within = namespace === null ? '? IS NULL' : 'namespace = ?';
    const query = `SELECT * FROM jobs WHERE ${within} AND fate = 'stored' AND doneAt <= ? ORDER BY doneAt`;
    return this.#all(query, namespace, this.#conditions.clock.now());
  }

  /** Memories and tombstones in the order of their last change. The present millisecond may yet get more. */
  changes(after: [updatedAt: number, id: string], limit: number): Omit<Job, 'text'>[] {
    const query = `SELECT id, namespace, blobId, size, fate, doneAt, expiresAt, updatedAt FROM jobs
      WHERE (updatedAt, id) > (?, ?) AND updatedAt < ? AND fate IN ('stored', 'deleted')
      ORDER BY updatedAt, id LIMIT ?`;
    return this.#all(query, ...after, this.#conditions.clock.now(), limit);
  }

  namespaces(after: [updatedAt: number, name: string], limit: number): NamespaceRow[] {
    const query = `SELECT namespace AS name, count(*) AS count, sum(size) AS bytes, max(updatedAt) AS updatedAt
      FROM jobs WHERE fate = 'stored' AND doneAt <= ? GROUP BY namespace
      HAVING (max(updatedAt), namespace) > (?, ?) ORDER BY 4, 1 LIMIT ?`;
    return this.#all(query, this.#conditions.clock.now(), ...after, limit);
  }

  /** What counts against the quota: every row of the index, lapsed or not. */
  bytesInUse(): number {
    const query = "SELECT total(size) AS bytes FROM jobs WHERE fate = 'stored'";
    return this.#all<{ bytes: number }>(query)[0]?.bytes ?? 0;
  }

  remove(id: string): void {
    this.#all(
      "UPDATE jobs SET fate = 'deleted', text = '', updatedAt = ? WHERE id = ?",
      this.#conditions.clock.now(),
      id,
    );
  }

  alter(id: string, text: string): void {
    this.#all('UPDATE jobs SET text = ? WHERE id = ?', text, id);
  }

  close(): void {
    if (this.#database.isOpen) this.#database.close();
  }

  #drawFate(): Job['fate'] {
    const { faults, random } = this.#conditions;
    if (random() < faults.failedJobs) return 'failed';
    if (random() < faults.stuckJobs) return 'stuck';
    return random() < faults.emptyBlobIds ? 'hollow' : 'stored';
  }

  #all<Row>(query: string, ...values: SQLInputValue[]): Row[] {
    return this.#database.prepare(query).all(...values) as Row[];
  }
}
