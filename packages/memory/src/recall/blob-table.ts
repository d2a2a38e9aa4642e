import type { Blob } from '@shadowright/shared';
import { ScratchDatabase } from '@shadowright/shared/scratch';

export interface ListedBlob extends Blob {
  /** The latest that it lapses. */
  goneAt: number;
  bytes: number;
}

export type BlobRow = ListedBlob & { wallet: string; namespace: string };

const COLUMNS = 'id, wallet, namespace, blobId, storedAt, expiresAt, goneAt, bytes';

/** The blobs of a listing. An account can hold hundreds of thousands, so they are kept out of memory. */
export class BlobTable {
  bytes = 0;
  /** Blobs that were last added in an earlier round can be dropped together. */
  #round = 0;
  readonly #database = new ScratchDatabase(
    `CREATE TABLE blobs (${COLUMNS}, round, PRIMARY KEY (id)); CREATE INDEX by_wallet ON blobs (wallet, namespace)`,
  );

  add({ id, wallet, namespace, blobId, storedAt, expiresAt, goneAt, bytes }: BlobRow): void {
    this.drop(id);
    const values = [id, wallet, namespace, blobId, storedAt, expiresAt, goneAt, bytes, this.#round];
    this.#database.query('INSERT INTO blobs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
    this.bytes += bytes;
  }

  find(id: string): BlobRow | undefined {
    return this.#database.query<BlobRow>(`SELECT ${COLUMNS} FROM blobs WHERE id = ?`, id)[0];
  }

  /** In the order that they were listed. */
  of(wallet: string): BlobRow[] {
    return this.#database.query(`SELECT ${COLUMNS} FROM blobs WHERE wallet = ? ORDER BY rowid`, wallet);
  }

  countBeside({ wallet, namespace }: BlobRow): number {
    const sql = 'SELECT count(*) AS count FROM blobs WHERE wallet = ? AND namespace = ?';
    return this.#database.query<{ count: number }>(sql, wallet, namespace)[0]?.count ?? 0;
  }

  wallets(): Iterable<string> {
    return this.#database.wallets('blobs');
  }

  drop(id: string): void {
    this.#dropWhere('id = ?', id);
  }

  dropNamespace(wallet: string, namespace: string): void {
    this.#dropWhere('wallet = ? AND namespace = ?', wallet, namespace);
  }

  startRound(): void {
    this.#round += 1;
  }

  dropEarlierRounds(): void {
    this.#dropWhere('round < ?', this.#round);
  }

  #dropWhere(where: string, ...values: (string | number)[]): void {
    const sql = `DELETE FROM blobs WHERE ${where} RETURNING bytes`;
    for (const { bytes } of this.#database.query<{ bytes: number }>(sql, ...values)) this.bytes -= bytes;
  }
}
