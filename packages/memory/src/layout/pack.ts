import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';

const PACK_LINE = '#shadowright-pack/1 ';

/** Many memories as one text. Compression runs off the main thread. */
export async function pack(texts: readonly string[]): Promise<string> {
  // Memories repeat their neighbours, so a small window packs as well, in a fraction of the memory.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 18 };
  const bytes = await promisify(brotliCompress)(JSON.stringify(texts), { params });
  return `A compressed copy of ${texts.length} memories.\n${PACK_LINE}${bytes.toString('base64')}`;
}

/** Only for a text whose stamp has been checked. */
export async function unpack(body: string): Promise<string[]> {
  const bytes = Buffer.from(body.slice(body.indexOf(PACK_LINE) + PACK_LINE.length), 'base64');
  return JSON.parse((await promisify(brotliDecompress)(bytes)).toString());
}
