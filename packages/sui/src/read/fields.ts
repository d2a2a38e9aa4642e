import { toAddress } from '@shadowright/core';
import { z } from 'zod';
import { toType } from '../move-types.ts';

const STORED_ADDRESS = /^0x[0-9a-f]{64}$/;

function normalised(
  normalise: (spelling: string) => string | null | undefined,
  expected: string,
): z.ZodString {
  return z
    .string()
    .overwrite((spelling) => normalise(spelling) ?? '')
    .min(1, `expected ${expected}`);
}

export const address = normalised(
  (spelling) => (STORED_ADDRESS.test(spelling) ? spelling : toAddress(spelling)),
  'a Sui address',
);

export const moveType = normalised(toType, 'a Move type');

export const identifier = z.string().regex(/^\w{1,128}$/, 'expected a Move identifier');

/** One of an enum's names. Sui adds new ones, so only the spelling is checked. */
export const variant = z.string().regex(/^[A-Z0-9_]+$/, 'expected a name in capitals, as Sui gives it');

/** The JSON gives 64-bit numbers as strings. A plain number is accepted only while it is exact. */
export const integer = z
  .union([z.string().regex(/^-?\d{1,40}$/), z.int()], 'expected a whole number')
  .transform(BigInt);

/** The JSON leaves empty lists out. */
export function listOf<T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> {
  return z.array(item).default(() => []);
}
