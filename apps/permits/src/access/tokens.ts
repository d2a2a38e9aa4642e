import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { Credential } from './streams.ts';

export type TokenSubject = Pick<Credential, 'role' | 'wallet' | 'id'>;

/** The key file from which every token but the operator's is made. A new one ends them all. */
export const TOKEN_SECRET = 'agent-tokens';

const TOKEN = /^(owner|agent)\.(0x[0-9a-f]{64})\.([0-9a-f]+)\.[\w-]+$/;

/** `<role>.<wallet>.<id>.<mac>`. The bus holds only the first three, so reading or writing it gives nobody a token. */
export function tokenFor(secret: string, { role, wallet, id }: TokenSubject): string {
  const subject = `${role}.${wallet}.${id}`;
  return `${subject}.${macOf(secret, subject)}`;
}

/** Whom a token was made for, if it was made with this secret. A guess therefore costs no look-up. */
export function subjectOf(secret: string, token: string): TokenSubject | undefined {
  const [, role, wallet = '', id = ''] = TOKEN.exec(token) ?? [];
  const subject = { role, wallet, id } as TokenSubject;
  return role && isSameSecret(token, tokenFor(secret, subject)) ? subject : undefined;
}

export function macOf(secret: string, text: string): string {
  return createHmac('sha256', secret).update(text).digest('base64url');
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}
