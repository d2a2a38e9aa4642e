import { isSignedBy, type SigningKey, sha256, signText } from '@shadowright/core';
import type { PlannedItem } from '@shadowright/shared';

const STAMP =
  /^#shadowright-stamp\/1 ((\d{1,9})-(\d{1,9}) through=(\d{1,9}) confirmed=(\d{1,9})) ([\w-]{43}) ([\w-]{86})$/;

export type Claims = Pick<PlannedItem, 'from' | 'to' | 'through' | 'confirmed'>;

export interface Stamped extends Claims {
  body: string;
  publicKey: string;
}

/**
 * Adds a signed last line. The hash chain cannot vouch for a wallet's last memory, nor say that it is the last:
 * the signature does the first, and `through` in the items beside it the second.
 */
export function stamp(key: SigningKey, namespace: string, body: string, claims: Claims): string {
  const line = `${claims.from}-${claims.to} through=${claims.through} confirmed=${claims.confirmed}`;
  return `${body}\n#shadowright-stamp/1 ${line} ${key.publicKey} ${signText(key, statement(namespace, line, body))}`;
}

/** Undefined unless the text is as the holder of `publicKey` wrote it, for this namespace. */
export function readStamped(namespace: string, text: string): Stamped | undefined {
  const cut = text.lastIndexOf('\n');
  const [, line, from, to, through, confirmed, publicKey = '', signature = ''] =
    STAMP.exec(text.slice(cut + 1)) ?? [];
  const body = text.slice(0, cut);
  if (!line || !isSignedBy(publicKey, statement(namespace, line, body), signature)) return undefined;
  return {
    body,
    publicKey,
    from: Number(from),
    to: Number(to),
    through: Number(through),
    confirmed: Number(confirmed),
  };
}

function statement(namespace: string, line: string, body: string): string {
  return `shadowright-stamp/1 ${namespace} ${line} ${sha256(body)}`;
}
