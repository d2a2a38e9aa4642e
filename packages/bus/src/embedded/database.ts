import { DatabaseSync } from 'node:sqlite';
import { InputError, messageOf } from '@shadowright/core';

/**
 * Rows lie in the order of their positions. Facts take positions below this and notes above it, so that a note that is
 * replaced leaves no hole among the facts, where nothing would ever fill it.
 */
export const NOTES_FROM = 2 ** 48;

/** Each takes the database from the version that is its index to the next. */
const MIGRATIONS = [
  `CREATE TABLE messages (
     position INTEGER PRIMARY KEY AUTOINCREMENT, stream TEXT NOT NULL, key TEXT NOT NULL, body TEXT NOT NULL,
     UNIQUE (stream, key));
   CREATE INDEX messages_in_order ON messages (stream, position);
   CREATE TABLE consumers (name TEXT PRIMARY KEY, done_through INTEGER NOT NULL)`,
  // From version 2 on, a body may also be a compressed blob.
  'CREATE TABLE purges (stream TEXT PRIMARY KEY, last_position INTEGER NOT NULL, is_erased INTEGER NOT NULL)',
  `DELETE FROM sqlite_sequence; INSERT INTO sqlite_sequence VALUES ('messages', ${NOTES_FROM})`,
];

/** Opens the bus's database, and brings it up to this release's version. */
export function openDatabase(path: string): DatabaseSync {
  return opening(path, path, (database) => {
    // Pages of twice the usual size leave less room unused behind messages of about a kilobyte.
    database.exec(
      'PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON',
    );
    const version = Number(database.prepare('PRAGMA user_version').get()?.user_version);
    if (version > MIGRATIONS.length) {
      throw new Error(`it has version ${version}, and this release reads up to ${MIGRATIONS.length}`);
    }
    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index >= version) database.exec(`BEGIN; ${migration}; PRAGMA user_version = ${index + 1}; COMMIT`);
    }
  });
}

/**
 * Keeps other writers away from a database until it is disposed of, or its process ends. The lock is on a file beside
 * the database, so that a backup can still read it.
 */
export function lockDatabase(path: string): Disposable {
  return opening(path, path === ':memory:' ? path : `${path}.lock`, (lock) =>
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE'),
  );
}

/** Copies a database as it is at one moment, also while another process writes to it. */
export function copyDatabase(path: string, target: string): void {
  using database = opening(path, path, (source) =>
    source.exec('PRAGMA busy_timeout = 5000; SELECT 1 FROM messages LIMIT 0'),
  );
  try {
    database.prepare('VACUUM INTO ?').run(target);
  } catch (error) {
    throw new InputError(`Cannot copy ${path}: ${causeOf(error)}.`);
  }
}

/** Deleting leaves a row's bytes in unused parts of the files. This rewrites them, if anything was purged. */
export function erasePurged(database: DatabaseSync): void {
  if (!database.prepare('SELECT 1 FROM purges WHERE NOT is_erased').get()) return;
  database.exec('VACUUM; UPDATE purges SET is_erased = 1; PRAGMA wal_checkpoint(TRUNCATE)');
}

/** SQLite's message in an operator's words. */
export function causeOf(error: unknown): string {
  return messageOf(error)
    .replace('database is locked', 'another Shadowright is using it')
    .replace('database or disk is full', 'the disk is full')
    .replace('disk I/O error', 'the disk is full, or failing')
    .replace(
      /attempt to write a readonly database|unable to open database file/,
      'it or its folder cannot be written',
    )
    .replace(
      /database disk image is malformed|file is not a database|no such table.*/,
      'it is damaged. Put a backup in its place with "shadowright restore-backup"',
    );
}

function opening(name: string, path: string, prepare: (database: DatabaseSync) => void): DatabaseSync {
  let database: DatabaseSync | undefined;
  try {
    database = new DatabaseSync(path);
    prepare(database);
    return database;
  } catch (error) {
    database?.close();
    throw new InputError(`Cannot open ${name}: ${causeOf(error)}.`);
  }
}
