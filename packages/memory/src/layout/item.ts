import type { Batch, PlannedItem } from '@shadowright/shared';
import type { Item } from '../relayer/client.ts';
import type { WalrusSettings } from '../settings.ts';
import type { Era } from './era.ts';
import { pack } from './pack.ts';
import { namespaceOf, type Place, shardOf } from './place.ts';
import { stamp } from './stamp.ts';

/** What a planned is before it is stamped. `texts` are those of its memories. */
export async function bodyOf(kind: PlannedItem['kind'], texts: readonly string[]): Promise<string> {
  if (kind === 'pack') return pack(texts);
  return kind === 'mark' ? 'A witness to the memory written beside it.' : texts.join('');
}

export function placeFor(planned: PlannedItem, era: Era, plannedAt: Batch['plannedAt']): Place {
  const { wallet, kind, from, to } = planned;
  return kind === 'pack'
    ? { wallet, era, kind, from, to, packedAt: plannedAt }
    : { wallet, era, kind, ...shardOf(to) };
}

export function itemOf(
  { network, signingKey }: WalrusSettings,
  place: Place,
  planned: PlannedItem,
  body: string,
): Item {
  const namespace = namespaceOf(network, place);
  return { namespace, text: stamp(signingKey, namespace, body, planned) };
}
