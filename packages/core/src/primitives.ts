import { z } from 'zod';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Midnight UTC. */
export function startOfDay(time: number): number {
  return time - (time % DAY);
}

/** A stable name for each network. The sandbox has its own, so its data never mixes with a real one's. */
export const networkSchema = z.enum(['mainnet', 'testnet', 'sandbox']);
export type Network = z.infer<typeof networkSchema>;

/** An address as stored: `0x` and 64 lower-case hex digits. */
export const addressSchema = z.string().regex(/^0x[0-9a-f]{64}$/, 'expected 0x and 64 hex digits');

export const digestSchema = z.string().regex(/^[1-9A-HJ-NP-Za-km-z]{32,44}$/, 'expected a Base58 digest');
export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'expected a SHA-256 hash in hex');
export const seqSchema = z.int().positive();

/** Unix time in milliseconds. */
export const timeSchema = z.int().nonnegative();

/** An amount in a coin's smallest unit: a `bigint` in code, a decimal string in JSON. */
export const amountSchema = z.codec(z.string().regex(/^\d{1,78}$/), z.bigint(), {
  decode: (text) => BigInt(text),
  encode: (amount) => amount.toString(),
});

export const SUI = `0x${'2'.padStart(64, '0')}::sui::SUI`;
