import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { UnavailableError } from '@shadowright/bus/transport';
import { messageOf } from '@shadowright/core';

/**
 * For what may outgrow memory and can be made again. SQLite keeps 2 MB of it in memory, and the rest in a temporary
 * file with no name, which goes when this is collected or its process ends.
 */
export class ScratchDatabase {
  readonly #database = new DatabaseSync('');
  readonly #statements = new Map<string, StatementSync>();

  constructor(tables: string) {
    // Rows of a wallet that is forgotten must leave nothing behind.
    this.#database.exec(`PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON; ${tables}`);
  }

  query<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    try {
      return statement.all(...values) as Row[];
    } catch (cause) {
      throw new UnavailableError(
        `A temporary file cannot be written (${messageOf(cause)}). Make room, or name another folder in TMPDIR.`,
        { cause },
      );
    }
  }

  /** The distinct addresses in a table's `wallet` column. The table may change between two of them. */
  *wallets(table: string, where = 'true', ...values: SQLInputValue[]): Generator<string> {
    const sql = `SELECT DISTINCT wallet FROM ${table} WHERE wallet > ? AND ${where} ORDER BY wallet LIMIT 500`;
    for (let page = [{ wallet: '' }]; page.length > 0; ) {
      page = this.query(sql, page.at(-1)?.wallet ?? '', ...values);
      for (const { wallet } of page) yield wallet;
    }
  }
}
