import { z } from 'zod';
import { categorySchema } from './action.ts';
import { policyDocumentSchema, rulesSchema } from './policy.ts';

const MAX_COINS = 50;
const amountSchema = z.string().max(1100);

/** `25 SUI`, a list of such amounts, or an amount for each coin type, where a bare number is in the smallest unit. */
const writtenLimitsSchema = z.union(
  [
    amountSchema,
    z.array(amountSchema).max(MAX_COINS),
    z
      .record(z.string().max(1000), z.union([amountSchema, z.number()]))
      .refine((limits) => Object.keys(limits).length <= MAX_COINS, `expected ${MAX_COINS} coins at most`),
  ],
  { error: 'expected an amount such as 25 SUI, a list of them, or one for each coin type' },
);
export type WrittenLimits = z.infer<typeof writtenLimitsSchema>;

const writtenRulesSchema = rulesSchema
  .extend({ amountCaps: writtenLimitsSchema, dailyBudget: writtenLimitsSchema })
  .partial();
export type WrittenRules = z.infer<typeof writtenRulesSchema>;

/** A policy as people write it. It is stored once its amounts are in each coin's smallest unit. */
export const writtenPolicySchema = policyDocumentSchema.extend({
  defaults: writtenRulesSchema.optional(),
  categories: z.partialRecord(categorySchema, writtenRulesSchema).optional(),
});
export type WrittenPolicy = z.infer<typeof writtenPolicySchema>;
