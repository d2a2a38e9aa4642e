import { readNumbered } from '@shadowright/bus';
import { IntegrityError, revealDetails, savedControlsSchema } from '@shadowright/core';
import { eraOf, type Item, itemOf, MARK_BODY, pack, sizeOf, writeControls } from '@shadowright/memory';
import { lessons, type Origin, origins, walletControls } from '@shadowright/shared';
import type { Batch, PlannedItem } from '../../streams.ts';
import type { Archive } from '../archive.ts';

export type Contents = Omit<PlannedItem, 'through' | 'confirmed' | 'controlsAt'>;

/** An item's text before it is stamped. Throws an `IntegrityError` if the bus does not have what it should hold. */
export async function readBody(archive: Archive, contents: Contents): Promise<string> {
  const { bus, keys } = archive;
  const { wallet, kind, from, to } = contents;
  const { since } = await originOf(archive, wallet);
  if (kind === 'mark') return MARK_BODY;
  if (kind === 'controls') {
    const note = await bus.get(walletControls, wallet);
    if (!note || note.hash !== contents.hash)
      throw new IntegrityError("The owner's controls have changed since.");
    return writeControls({
      ...revealDetails(keys.sealKeys().secret, { ...note, wallet }, savedControlsSchema),
      since,
    });
  }
  const texts = await Array.fromAsync(readNumbered(bus, lessons, wallet, from - 1, to), ({ text }) => text);
  if (texts.length < sizeOf(contents))
    throw new IntegrityError(`Lesson ${from + texts.length} is not on the bus.`);
  return kind === 'pack' ? pack(texts) : texts.join('');
}

/** The same batch always gives the same items, so that sending it again stores nothing twice. */
export function itemsOf(archive: Archive, batch: Batch, bodies: readonly string[] = []): Promise<Item[]> {
  const items = batch.parcels.map(async (planned, index) => {
    const era = eraOf(await originOf(archive, planned.wallet));
    const body = bodies[index] ?? (await readBody(archive, planned));
    const { controlsAt = 0, writtenAt = planned.kind === 'pack' ? batch.plannedAt : undefined } = planned;
    return itemOf(archive.settings, { ...planned, era, controlsAt, writtenAt }, body);
  });
  return Promise.all(items);
}

async function originOf({ bus }: Archive, wallet: string): Promise<Origin> {
  const origin = await bus.get(origins, wallet);
  if (!origin) throw new IntegrityError('This wallet is not watched.');
  return origin;
}
