import { z } from 'zod';
import { addressSchema, amountSchema, digestSchema, timeSchema } from '../primitives.ts';

/** All that Sui enforces of a hand-over. */
export const allowanceLimitsSchema = z.object({
  spender: addressSchema,
  coin: z.string(),
  /** The most in each period. Periods follow one another from the first spend on. */
  perPeriod: amountSchema,
  periodMs: z.int().positive(),
  lifetimeCap: amountSchema,
  expiresAt: timeSchema,
});
export type AllowanceLimits = z.infer<typeof allowanceLimitsSchema>;

/** An allowance that the owner signed for a chore, as the chain has it. */
export const allowanceSchema = allowanceLimitsSchema.extend({
  id: addressSchema,
  /** The owner's object that can revoke it. */
  capId: addressSchema,
  chore: z.string(),
  spent: amountSchema,
  /** The period of the latest spend. Null before the first. */
  period: z.object({ from: timeSchema, spent: amountSchema }).nullable(),
  revoked: z.boolean(),
  /** The spender's latest attempt that Sui refused. */
  refusal: z.object({ digest: digestSchema, at: timeSchema, reason: z.string() }).nullable(),
  /** The address balance that it draws on, and the spender's SUI. Null until they are read, and after a spend. */
  funds: z.object({ at: timeSchema, balance: amountSchema, gas: amountSchema }).nullable(),
  /** The latest checkpoint that has been taken in, and which of its transactions. Null digests mean all. */
  seen: z.object({ checkpoint: z.int(), digests: z.array(digestSchema).nullable() }),
});
export type Allowance = z.infer<typeof allowanceSchema>;

/** Whether its spender could still take anything. */
export function isLive(allowance: Allowance, now: number): boolean {
  return !allowance.revoked && now < allowance.expiresAt && allowance.spent < allowance.lifetimeCap;
}

function periodAt({ period, periodMs }: Allowance, at: number): NonNullable<Allowance['period']> {
  if (!period) return { from: at, spent: 0n };
  const passed = Math.floor((at - period.from) / periodMs);
  return passed > 0 ? { from: period.from + passed * periodMs, spent: 0n } : period;
}

export function afterSpend(allowance: Allowance, amount: bigint, at: number): Allowance {
  const { from, spent } = periodAt(allowance, at);
  return {
    ...allowance,
    spent: allowance.spent + amount,
    period: { from, spent: spent + amount },
    funds: null,
  };
}

/** The first moment, from `at` on, at which Sui would let this amount be spent. Null if there is none. */
export function spendableFrom(allowance: Allowance, amount: bigint, at: number): number | null {
  const { revoked, perPeriod, periodMs, lifetimeCap, expiresAt } = allowance;
  if (revoked || amount > perPeriod || allowance.spent + amount > lifetimeCap) return null;
  const { from, spent } = periodAt(allowance, at);
  const earliest = spent + amount <= perPeriod ? at : from + periodMs;
  return earliest < expiresAt ? earliest : null;
}
