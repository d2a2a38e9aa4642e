import { reasonSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';
import { amountViewSchema } from './views.ts';

const limitsSchema = z.object({
  spender: z.string(),
  /** Sui lets the spender take at most `amount` in each period, counted from its first spend. */
  rateLimit: z.object({ amount: amountViewSchema, periodMs: z.int() }),
  /** The worst case: all that the spender can ever take, whatever Shadowright says. */
  lifetimeCap: amountViewSchema,
  expiresAt: timeSchema,
  /** One sentence: what Sui enforces, and what only Shadowright does. */
  enforcement: z.string(),
});

/**
 * An allowance for the owner to sign: `allowance` in the answer to a hand-over that names a spender, and the answer
 * to `POST /v1/wallets/:address/chores/:id/allowance`, which builds it afresh. `{topUp: false}` leaves the top-up out.
 */
export const allowanceOfferSchema = limitsSchema.extend({
  /** Unsigned bytes in Base64, whose dry run succeeded. */
  transaction: z.string(),
  /** What it also moves from the owner's coin objects into their own address balance, where an allowance draws. */
  topUp: amountViewSchema.nullable(),
});
export type AllowanceOffer = z.infer<typeof allowanceOfferSchema>;

const allowanceViewSchema = limitsSchema.extend({
  /** The object's id. Null while `unsigned`. */
  id: z.string().nullable(),
  chore: z.string(),
  /** `unsigned`: the hand-over waits for the owner's signature. `unwanted`: it can still be spent, and should be revoked. */
  state: z.enum(['unsigned', 'live', 'unwanted']),
  spent: amountViewSchema,
  /** Why it is unwanted, and what else needs the owner, such as `low-balance` or `low-gas`. */
  warnings: z.array(reasonSchema),
});
export type AllowanceView = z.infer<typeof allowanceViewSchema>;

/** An agent with a key of its own. It announces itself with `PUT /v1/wallets/:address/spender` and `{address}`. */
const spenderViewSchema = z.object({ address: z.string(), agent: z.string(), name: z.string() });
export type SpenderView = z.infer<typeof spenderViewSchema>;

/** `GET /v1/wallets/:address/allowances`. `POST …/allowances/refresh` reads the chain first, as after signing. */
export const allowanceListSchema = z.object({
  /** One that is revoked, expired or used up is no longer listed. */
  allowances: z.array(allowanceViewSchema),
  /** For each chore, why an allowance cannot carry it. Null where one can. */
  chores: z.array(z.object({ chore: z.string(), whyNot: z.string().nullable() })),
  spenders: z.array(spenderViewSchema),
});
export type AllowanceList = z.infer<typeof allowanceListSchema>;

/** `POST /v1/wallets/:address/allowances/:id/top-up`. `POST …/revoke` gives `{transaction}` alone. */
export const topUpSchema = z.object({ transaction: z.string(), amount: amountViewSchema });
export type TopUp = z.infer<typeof topUpSchema>;
