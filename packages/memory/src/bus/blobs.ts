import { type Bus, keyOf } from '@shadowright/bus';
import type { Network } from '@shadowright/core';
import { archiveStatus, segments } from '@shadowright/shared';
import { segmentOf } from '../layout/place.ts';
import { epochMs, shortestLifeMs } from '../recall/expiry.ts';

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

/** The time by which all that was written of a wallet has lapsed, if none of it is renewed. Null if nothing was. */
export async function latestLapse(
  bus: Bus,
  network: Network,
  wallet: string,
  now: number,
): Promise<number | null> {
  const status = await bus.get(archiveStatus, wallet);
  if (!status) return null;
  // A write may be under way.
  let latest = Math.max(now + shortestLifeMs(network), status.controls?.expiresAt ?? 0);
  for await (const { value } of bus.read(segments, { under: wallet }))
    latest = Math.max(latest, ...value.copies.map(({ expiresAt }) => expiresAt));
  return latest + epochMs(network);
}
