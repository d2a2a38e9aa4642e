import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { type Memory, readMemory } from '@shadowright/core';

/** Small enough for the garbage collector's young generation, so that reading leaves nothing behind. */
const PAGE_BYTES = 50_000;

/**
 * A history that must be checked to its end before any of it is used. It is held compressed, at about a tenth of its
 * size, and read back a page at a time.
 */
export class PackedHistory {
  count = 0;
  /** The size of the full pages. */
  packedBytes = 0;
  readonly #pages: Uint8Array[] = [];
  #openPage: string[] = [];
  #openBytes = 0;

  add(text: string): void {
    const bytes = Buffer.byteLength(text);
    if (this.#openBytes > 0 && this.#openBytes + bytes > PAGE_BYTES) this.#closePage();
    this.#openPage.push(text);
    this.#openBytes += bytes;
    this.count += 1;
  }

  get pages(): number {
    return this.#pages.length + 1;
  }

  textsOn(page: number): string[] {
    const packed = this.#pages[page];
    return packed ? JSON.parse(brotliDecompressSync(packed).toString()) : this.#openPage;
  }

  *texts(): Generator<string> {
    for (let page = 0; page < this.pages; page++) yield* this.textsOn(page);
  }

  [Symbol.iterator](): IteratorObject<Memory> {
    return this.texts().map((text) => readMemory(text));
  }

  #closePage(): void {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 16 };
    // A copy of its own, since a small Buffer keeps the whole pool alive that it was cut from.
    const packed = new Uint8Array(brotliCompressSync(JSON.stringify(this.#openPage), { params }));
    this.#pages.push(packed);
    this.packedBytes += packed.length;
    this.#openPage = [];
    this.#openBytes = 0;
  }
}
