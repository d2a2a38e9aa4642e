import type { KeyObject } from 'node:crypto';
import type { z } from 'zod';
import { decrypt, encrypt } from '../cipher.ts';
import { toJson } from '../json.ts';

/** Reads the encrypted details of the event at hand. */
export type Reveal = <T>(schema: z.ZodType<T>) => T;

export function hideDetails(secret: KeyObject, wallet: string, details: object): string {
  return encrypt(secret, wallet, toJson(details));
}

export function revealDetails<T>(
  secret: KeyObject,
  { wallet, encrypted = '' }: { wallet: string; encrypted?: string },
  schema: z.ZodType<T>,
): T {
  return schema.parse(JSON.parse(decrypt(secret, wallet, encrypted)));
}
