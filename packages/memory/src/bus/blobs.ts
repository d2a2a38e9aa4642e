import { type Bus, keyOf } from '@shadowright/bus';
import { segments } from '@shadowright/shared';
import { segmentOf } from '../layout/place.ts';

/** The blob that holds each of these memories. One that is still on its way to Walrus has none. */
export async function blobsOf(
  bus: Bus,
  wallet: string,
  seqs: readonly number[],
): Promise<Map<number, string>> {
  const blobs = new Map<number, string>();
  const lookUps = [...Map.groupBy(seqs, segmentOf)].map(async ([segment, wanted]) => {
    const copies = (await bus.get(segments, keyOf(wallet, segment)))?.copies ?? [];
    for (const seq of wanted) {
      const copy = copies.findLast(({ from, to }) => from <= seq && seq <= to);
      if (copy) blobs.set(seq, copy.blobId);
    }
  });
  await Promise.all(lookUps);
  return blobs;
}
