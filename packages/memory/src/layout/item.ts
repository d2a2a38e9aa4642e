import type { Item } from '../relayer/client.ts';
import type { WalrusSettings } from '../settings.ts';
import { aliasOf } from './alias.ts';
import type { Era } from './era.ts';
import { type Kind, namespaceOf, shardOf } from './place.ts';
import { type Claims, stamp } from './stamp.ts';

/** More than a stamp adds to a body. */
export const STAMP_BYTES = 400;
export const MARK_BODY = 'A mark that another memory was written beside it.';

/** Stamps a body, and names the namespace that it goes to. */
export function itemOf(
  { network, signingKey, aliasKey }: WalrusSettings,
  contents: Claims & { era: Era; kind: Kind; writtenAt?: number | undefined },
  body: string,
): Item {
  const { wallet, era, kind, from, to, writtenAt } = contents;
  const range = kind === 'lesson' || kind === 'mark' ? shardOf(to) : { from, to };
  const namespace = namespaceOf(network, {
    alias: aliasOf(aliasKey, wallet),
    era,
    kind,
    ...range,
    writtenAt,
  });
  return { namespace, text: stamp(signingKey, namespace, body, contents) };
}
