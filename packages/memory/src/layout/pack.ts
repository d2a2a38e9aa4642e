import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

const PACK_LINE = '#shadowright-pack/1 ';

/** Many memories as one text. It compresses on the main thread, as each worker thread would keep the memory that it used. */
export function pack(texts: readonly string[]): string {
  // Memories repeat their neighbours, so a small window packs as well, in a fraction of the memory.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 18 };
  const bytes = brotliCompressSync(JSON.stringify(texts), { params });
  return `A compressed copy of ${texts.length} memories.\n${PACK_LINE}${bytes.toString('base64')}`;
}

/** Only for a text whose stamp has been checked. */
export function unpack(body: string): string[] {
  const bytes = Buffer.from(body.slice(body.indexOf(PACK_LINE) + PACK_LINE.length), 'base64');
  return JSON.parse(brotliDecompressSync(bytes).toString());
}
