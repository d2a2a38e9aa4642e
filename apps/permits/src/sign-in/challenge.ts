import { randomBytes } from 'node:crypto';
import type { Network } from '@shadowright/core';
import type { Challenge } from '@shadowright/shared/api';
import { isSameSecret, macOf } from '../access/tokens.ts';

export const LIFETIME_MS = 5 * 60_000;
const LAST_LINES = /\nExpires: (\S+)\nNonce: ([0-9a-f]{24})\n[^\n]*$/;

/** What a challenge is good for. One that differs in any of these is refused. */
export interface Scope {
  wallet: string;
  host: string;
  network: Network;
}

/** A challenge carries its own proof of origin, so nothing is stored for those who only ask for one. */
export function newChallenge(secret: string, scope: Scope, now: number): Challenge {
  const expiresAt = now + LIFETIME_MS;
  const nonce = randomBytes(12).toString('hex');
  return { message: messageFor(secret, scope, new Date(expiresAt).toISOString(), nonce), expiresAt };
}

/** Undefined unless the message is, to the letter, one that `newChallenge` made for this scope. */
export function readChallenge(
  secret: string,
  scope: Scope,
  message: string,
): { nonce: string; expiresAt: number } | undefined {
  const [, expires = '', nonce = ''] = LAST_LINES.exec(message) ?? [];
  const isOurs = isSameSecret(message, messageFor(secret, scope, expires, nonce));
  return isOurs ? { nonce, expiresAt: Date.parse(expires) } : undefined;
}

function messageFor(
  secret: string,
  { wallet, host, network }: Scope,
  expires: string,
  nonce: string,
): string {
  const text = [
    `Sign in to Shadowright at ${host}`,
    '',
    `This moves no coins. It lets you decide what your agent may do, so sign only if you are on ${host} now.`,
    '',
    `Wallet: ${wallet}`,
    `Network: ${network}`,
    `Expires: ${expires}`,
    `Nonce: ${nonce}`,
  ].join('\n');
  return `${text}\nCheck: ${macOf(secret, text)}`;
}
