import type { Batch, Parcel } from '@shadowright/shared';
import type { Item } from '../relayer/client.ts';
import type { WalrusSettings } from '../settings.ts';
import type { Era } from './era.ts';
import { pack } from './pack.ts';
import { namespaceOf, type Place, shardOf } from './place.ts';
import { stamp } from './stamp.ts';

/** What a parcel is before it is stamped. `texts` are those of its memories. */
export async function bodyOf(kind: Parcel['kind'], texts: readonly string[]): Promise<string> {
  if (kind === 'pack') return pack(texts);
  return kind === 'mark' ? 'A witness to the memory written beside it.' : texts.join('');
}

export function placeFor(parcel: Parcel, era: Era, plannedAt: Batch['plannedAt']): Place {
  const { wallet, kind, from, to } = parcel;
  return kind === 'pack'
    ? { wallet, era, kind, from, to, packedAt: plannedAt }
    : { wallet, era, kind, ...shardOf(to) };
}

export function itemOf(
  { network, signingKey }: WalrusSettings,
  place: Place,
  parcel: Parcel,
  body: string,
): Item {
  const namespace = namespaceOf(network, place);
  return { namespace, text: stamp(signingKey, namespace, body, parcel) };
}
