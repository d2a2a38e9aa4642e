import { IntegrityError } from '@shadowright/core';
import { BULK, STAMP_BYTES, SUMMARY } from '@shadowright/memory';
import type { Archive } from '../archive.ts';
import { type Contents, readBody } from './items.ts';
import { MAX_BATCH_BYTES } from './write-backoff.ts';

/** Under the relayer's 1 MiB a text. */
const MAX_ITEM_BYTES = 900_000;

export interface Filled {
  contents: Contents;
  body: string;
  bytes: number;
}

/** Reads as much of what is wanted as one write may carry. What is left out is wanted again. */
export async function fillBatch(
  archive: Archive,
  wanted: readonly Contents[],
  now: number,
): Promise<Filled[]> {
  const { store, log, backoff } = archive;
  const summaryBytes = backoff.summaryBytes(now);
  const packBytes = Math.min(Math.max(summaryBytes, SUMMARY.aboveBytes), MAX_ITEM_BYTES);
  const filled: Filled[] = [];
  let [bytes, summarised] = [0, 0];
  for (const contents of wanted) {
    const { wallet } = contents;
    const holdings = store.find(wallet);
    if (!holdings) continue;
    // To the back of the queue, so that one long history does not keep the others waiting.
    if (!store.waiting.delete(wallet) && contents.kind !== 'controls') continue;
    store.waiting.set(wallet, holdings.pending());
    try {
      for await (const item of split(archive, contents, packBytes)) {
        const isLong = item.bytes > SUMMARY.aboveBytes;
        if (isLong && summaryBytes === 0) continue;
        if (isLong && summarised > 0 && summarised + item.bytes > summaryBytes) return filled;
        bytes += Buffer.byteLength(JSON.stringify(item.body));
        if (bytes > MAX_BATCH_BYTES) return filled;
        if (isLong) summarised += item.bytes;
        if (filled.push(item) === BULK.items) return filled;
      }
    } catch (error) {
      if (!(error instanceof IntegrityError)) throw error;
      log.error({ wallet }, `Not written to Walrus Memory: ${error.message}`);
      store.waiting.delete(wallet);
      store.withNewControls.delete(wallet);
    }
  }
  return filled;
}

/** Halves a pack until its parts fit. */
async function* split(archive: Archive, contents: Contents, packBytes: number): AsyncGenerator<Filled> {
  const { from, to } = contents;
  const body = await readBody(archive, contents);
  const bytes = Buffer.byteLength(body) + STAMP_BYTES;
  if (bytes > packBytes && from < to) {
    const middle = Math.floor((from + to) / 2);
    yield* split(archive, { ...contents, to: middle }, packBytes);
    yield* split(archive, { ...contents, from: middle + 1 }, packBytes);
  } else if (bytes > MAX_ITEM_BYTES) {
    throw new IntegrityError(`Memory ${from} is larger than the relayer accepts.`);
  } else {
    yield { contents, body, bytes };
  }
}
