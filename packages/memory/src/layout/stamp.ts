import { isSignedBy, type SigningKey, sha256, signText } from '@shadowright/core';
import type { Range } from './place.ts';

/** Version 1 has no `controls` and no `wallet`. */
const STAMP =
  /^#shadowright-stamp\/([12]) ((\d{1,9})-(\d{1,9}) through=(\d{1,9}) confirmed=(\d{1,9})(?: controls=(\d{1,15}) wallet=(0x[0-9a-f]{64}))?) ([\w-]{43}) ([\w-]{86})$/;

/** What a stamp says about its blob and the wallet's other blobs. */
export interface Claims extends Range {
  wallet: string;
  /** The wallet's last memory in the same write. */
  through: number;
  /** Every memory up to this one was known to be on Walrus. */
  confirmed: number;
  /** The `writtenAt` of the latest controls that were known to be on Walrus, or 0. */
  controlsAt: number;
}

export interface Stamped extends Omit<Claims, 'wallet'> {
  wallet: string | undefined;
  body: string;
  publicKey: string;
}

/**
 * Adds a signed last line. The hash chain cannot vouch for a wallet's last memory, nor say that it is the last:
 * the signature does the first, and `through` in the items beside it the second.
 */
export function stamp(key: SigningKey, namespace: string, body: string, claims: Claims): string {
  const { from, to, through, confirmed, controlsAt, wallet } = claims;
  const line = `${from}-${to} through=${through} confirmed=${confirmed} controls=${controlsAt} wallet=${wallet}`;
  return `${body}\n#shadowright-stamp/2 ${line} ${key.publicKey} ${signText(key, statement('2', namespace, line, body))}`;
}

/** Undefined unless the text is as the holder of `publicKey` wrote it, for this namespace. */
export function readStamped(namespace: string, text: string): Stamped | undefined {
  const cut = text.lastIndexOf('\n');
  const [
    ,
    version = '',
    line,
    from,
    to,
    through,
    confirmed,
    controlsAt = 0,
    wallet,
    publicKey = '',
    signature = '',
  ] = STAMP.exec(text.slice(cut + 1)) ?? [];
  const body = text.slice(0, cut);
  if (!line || !isSignedBy(publicKey, statement(version, namespace, line, body), signature)) return undefined;
  return {
    body,
    publicKey,
    wallet,
    from: Number(from),
    to: Number(to),
    through: Number(through),
    confirmed: Number(confirmed),
    controlsAt: Number(controlsAt),
  };
}

function statement(version: string, namespace: string, line: string, body: string): string {
  return `shadowright-stamp/${version} ${namespace} ${line} ${sha256(body)}`;
}
