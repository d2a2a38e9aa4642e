import { compress, decompress, type Memory, readMemory } from '@shadowright/core';
import { ScratchDatabase } from '@shadowright/shared/scratch';

/** Small enough for the garbage collector's young generation, so that reading leaves nothing behind. */
const PAGE_BYTES = 50_000;

/**
 * A history that must be checked to its end before any of it is used. Only one page of it is in memory: the
 * others are compressed, in a scratch database.
 */
export class PackedHistory {
  count = 0;
  /** The size of the full pages. */
  packedBytes = 0;
  /** The last is still open. */
  pages = 1;
  #fullPages: ScratchDatabase | undefined;
  #openPage: string[] = [];
  #openBytes = 0;

  add(text: string): void {
    const bytes = Buffer.byteLength(text);
    if (this.#openBytes > 0 && this.#openBytes + bytes > PAGE_BYTES) this.#closePage();
    this.#openPage.push(text);
    this.#openBytes += bytes;
    this.count += 1;
  }

  textsOn(page: number): string[] {
    const row = this.#fullPages?.query<{ packed: Uint8Array }>(
      'SELECT packed FROM pages WHERE page = ?',
      page,
    )[0];
    return row ? JSON.parse(decompress(row.packed)) : this.#openPage;
  }

  *texts(): Generator<string> {
    for (let page = 0; page < this.pages; page++) yield* this.textsOn(page);
  }

  [Symbol.iterator](): IteratorObject<Memory> {
    return this.texts().map((text) => readMemory(text));
  }

  #closePage(): void {
    const packed = compress(JSON.stringify(this.#openPage));
    this.#fullPages ??= new ScratchDatabase('CREATE TABLE pages (page INTEGER PRIMARY KEY, packed)');
    this.#fullPages.query('INSERT INTO pages VALUES (?, ?)', this.pages - 1, packed);
    this.pages += 1;
    this.packedBytes += packed.length;
    this.#openPage = [];
    this.#openBytes = 0;
  }
}
