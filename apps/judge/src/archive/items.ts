import { readNumbered } from '@shadowright/bus';
import { IntegrityError } from '@shadowright/core';
import { bodyOf, eraOf, type Item, itemOf, placeFor, sizeOf } from '@shadowright/memory';
import { type Batch, lessons, origins, type PlannedItem } from '@shadowright/shared';
import type { Archive } from './archive.ts';

export type Contents = Pick<PlannedItem, 'wallet' | 'kind' | 'from' | 'to'>;

export async function readBody({ bus }: Archive, contents: Contents): Promise<string> {
  const { wallet, kind, from, to } = contents;
  if (kind === 'mark') return bodyOf(kind, []);
  const texts = await Array.fromAsync(readNumbered(bus, lessons, wallet, from - 1, to), ({ text }) => text);
  if (texts.length < sizeOf(contents))
    throw new IntegrityError(`Lesson ${from + texts.length} is not on the bus.`);
  return bodyOf(kind, texts);
}

/** The same batch always gives the same items, so that sending it again stores nothing twice. */
export function itemsOf(
  archive: Archive,
  { parcels, plannedAt }: Batch,
  bodies: readonly string[] = [],
): Promise<Item[]> {
  const items = parcels.map(async (planned, index) => {
    const origin = await archive.bus.get(origins, planned.wallet);
    if (!origin) throw new IntegrityError(`${planned.wallet} was never watched.`);
    const body = bodies[index] ?? (await readBody(archive, planned));
    return itemOf(archive.settings, placeFor(planned, eraOf(origin), plannedAt), planned, body);
  });
  return Promise.all(items);
}
