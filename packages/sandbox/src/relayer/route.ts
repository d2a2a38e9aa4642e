import { z } from 'zod';
import type { Account } from './account.ts';
import type { Conditions } from './options.ts';
import { Refusal } from './refusal.ts';
import type { Vault } from './vault.ts';

export interface Backend extends Conditions {
  account: Account;
  vault: Vault;
}

/** A signed route. */
export interface Route {
  method: 'GET' | 'POST';
  url: string;
  /** Its points, or `read` for the listings' own budget. */
  weight: number | 'read';
  /** Whether it decrypts, and so needs a Seal session. */
  needsSession?: boolean;
  status?: number;
  /** `input` is the body of a POST, or the parameters and query of a GET. */
  answer(input: unknown, backend: Backend): object | Promise<object>;
}

export const namespaceSchema = z
  .string()
  .refine(
    (name) => name !== '' && Buffer.byteLength(name) <= 255 && !name.includes('\0'),
    'invalid namespace',
  )
  .default('default');

/** Wrong JSON types get a 422 in plain text, and wrong values a 400. */
export function readInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const error = z.prettifyError(parsed.error);
  const isMistyped = parsed.error.issues.some(({ code }) => code === 'invalid_type');
  throw isMistyped ? new Refusal(422, error) : new Refusal(400, { error });
}
