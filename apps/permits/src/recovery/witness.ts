import { closeSync, constants, fstatSync, fsyncSync, openSync, readFileSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { makeFolder } from '@shadowright/shared';

/** Records have a fixed length, so each overwrites the last in place, which works even on a full disk. */
const RECORD_BYTES = 64;
const CLOSING_TAKES_MS = 2000;

/** A small file outside the bus that says how far the ledger had come. A bus that is behind it has lost entries. */
export class Witness {
  /** The ledger's last position, as it was last noted. */
  readonly position: number;
  /** Whether the file was written by something else after it was closed, as when a copy of the data folder is put back. */
  readonly isCopy: boolean;
  readonly #file: number;

  constructor(path: string) {
    makeFolder(dirname(path));
    this.#file = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
    const [position, closedAt] = readFileSync(this.#file, 'utf8').split(' ').map(Number);
    const { mtimeMs, birthtimeMs } = fstatSync(this.#file);
    this.position = position || 0;
    this.isCopy = !!closedAt && Math.max(mtimeMs, birthtimeMs) > closedAt + CLOSING_TAKES_MS;
  }

  /** It does not wait for the disk: a witness that is behind raises no false alarm. */
  note(position: number): void {
    this.#write(`${position}`);
  }

  /** Notes where a run begins, and makes sure that a power cut cannot bring back the last closing time. */
  open(position: number): void {
    this.note(position);
    fsyncSync(this.#file);
  }

  /** The closing time is the file system's, since that is the clock that a copy will be stamped by. */
  close(position: number): void {
    this.note(position);
    this.#write(`${position} ${Math.ceil(fstatSync(this.#file).mtimeMs)}`);
    fsyncSync(this.#file);
    closeSync(this.#file);
  }

  #write(record: string): void {
    writeSync(this.#file, record.padEnd(RECORD_BYTES), 0);
  }
}
