import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { InputError, messageOf } from '@shadowright/core';
import type { Run } from './wallets/pace.ts';

const VERSION = 1;
const SCHEMA = `
  CREATE TABLE runs (start INTEGER NOT NULL, end INTEGER NOT NULL, seed INTEGER NOT NULL);
  CREATE TABLE executed (checkpoint INTEGER NOT NULL, bytes TEXT NOT NULL);
  PRAGMA user_version = ${VERSION};`;

/** A run's end is written ahead of time, so that a killed process has shown nothing that lies beyond it. */
const LEAD_MS = 2000;

/** With the present time, all that it takes to make the same chain again. It is locked while open. */
export class Journal {
  readonly #folder: string | undefined;
  readonly #database: DatabaseSync;
  #end = 0;

  /** Without a folder, it keeps nothing. */
  constructor(folder: string | undefined) {
    this.#folder = folder;
    try {
      if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.#database = new DatabaseSync(folder ? join(folder, 'chain.sqlite') : ':memory:');
    } catch (error) {
      throw new InputError(`The sandbox cannot keep its data in ${folder} (${messageOf(error)}).`);
    }
    try {
      this.#database.exec(
        'PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL',
      );
      const version = this.#database.prepare('PRAGMA user_version').get()?.user_version;
      if (version === 0) this.#database.exec(`BEGIN; ${SCHEMA} COMMIT`);
      else if (version !== VERSION)
        throw new Error(`it has version ${version}, and this release reads ${VERSION}`);
    } catch (error) {
      this.close();
      const isLocked = messageOf(error).includes('locked');
      throw isLocked ? new InputError(`Another Shadowright is using ${folder}.`) : this.cannotContinue(error);
    }
  }

  /** Notes a new run, and gives them all. A seed that is not given is the earlier runs'. */
  begin(now: number, seed: number | undefined): { seed: number; runs: [Run, ...Run[]] } {
    const earlier = this.#all<Run & { seed: number }>('runs');
    const last = earlier.at(-1) ?? { end: now, seed: seed ?? 1 };
    if (seed !== undefined && seed !== last.seed)
      throw this.cannotContinue(`it was made with seed ${last.seed}`);
    const start = Math.max(now, last.end);
    this.#database.prepare('INSERT INTO runs VALUES (?, ?, ?)').run(start, start, last.seed);
    return { seed: last.seed, runs: [...earlier, { start, end: Infinity }] as Run[] as [Run, ...Run[]] };
  }

  /** Call it before showing the chain as of `time`. */
  reach(time: number): void {
    if (time <= this.#end) return;
    this.#end = time + LEAD_MS;
    try {
      this.#database
        .prepare('UPDATE runs SET end = max(end, ?) WHERE rowid = (SELECT max(rowid) FROM runs)')
        .run(this.#end);
    } catch {
      // On a full disk nothing that is shown can be stored either. The next write makes up for this one.
    }
  }

  /** Transactions that came from outside, in the order that they landed. */
  executed(): { checkpoint: number; bytes: string }[] {
    return this.#all('executed');
  }

  addExecuted(checkpoint: number, bytes: string): void {
    this.#database.prepare('INSERT INTO executed VALUES (?, ?)').run(checkpoint, bytes);
  }

  cannotContinue(cause: unknown): InputError {
    if (messageOf(cause).includes('disk is full'))
      return new InputError(`Cannot write ${this.#folder}: the disk is full.`);
    return new InputError(
      `Cannot continue the sandbox's chain: ${messageOf(cause)}. Delete ${this.#folder} to start afresh.`,
    );
  }

  close(): void {
    if (this.#database.isOpen) this.#database.close();
  }

  #all<Row>(table: 'runs' | 'executed'): Row[] {
    return this.#database.prepare(`SELECT * FROM ${table} ORDER BY rowid`).all() as Row[];
  }
}
