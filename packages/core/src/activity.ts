import { z } from 'zod';
import { actionSchema } from './action.ts';
import { addressSchema, amountSchema, digestSchema, seqSchema, timeSchema } from './primitives.ts';

export const coinAmountSchema = z.object({ coin: z.string(), amount: amountSchema });
export type CoinAmount = z.infer<typeof coinAmountSchema>;

/** Everything a transaction touched. `check` compares an agent's with the owner's own. Lists are sorted. */
export const footprintSchema = z.object({
  /** The wallet's net losses, gas removed. */
  spent: z.array(coinAmountSchema),
  /** The wallet's net gains, gas removed. */
  received: z.array(coinAmountSchema),
  /** Net gains of every other address. */
  paid: z.array(coinAmountSchema.extend({ to: z.string() })),
  /**
   * Objects other than coins that the wallet owned and no longer does, or that were made for another address.
   * `to` is the new owner, or `shared`, `immutable`, `wrapped` or `deleted`.
   */
  objectsOut: z.array(z.object({ type: z.string(), to: z.string() })),
  /** Each distinct `package::module::function` called, by original package id. */
  calls: z.array(z.string()),
  /** Ids of the shared objects given as inputs: pools, vaults, markets. */
  sharedObjects: z.array(z.string()),
  /** Other addresses named in the arguments of Move calls, where a contract could note a beneficiary. */
  namedAddresses: z.array(z.string()),
  gasBudget: amountSchema,
});
export type Footprint = z.infer<typeof footprintSchema>;

/** A classified transaction, on chain or simulated. */
export const activitySchema = z.object({
  action: actionSchema,
  /** How much of `action.coin` moved. */
  amount: amountSchema.nullable(),
  /** Why the classifier chose this action, for people. */
  reason: z.string(),
  footprint: footprintSchema,
});
export type Activity = z.infer<typeof activitySchema>;

/** A successful transaction that the wallet sent, numbered in chain order. */
export const decisionSchema = activitySchema.extend({
  wallet: addressSchema,
  seq: seqSchema,
  digest: digestSchema,
  previousDigest: digestSchema.nullable(),
  checkpoint: z.int().nonnegative(),
  at: timeSchema,
});
export type Decision = z.infer<typeof decisionSchema>;
