import { z } from 'zod';
import { actionSchema } from './action.ts';
import { addressSchema, amountSchema, digestSchema, seqSchema, timeSchema } from './primitives.ts';

export const coinAmountSchema = z.object({ coin: z.string(), amount: amountSchema });
export type CoinAmount = z.infer<typeof coinAmountSchema>;

/** The calls to one function that differ only in their numbers. */
const callGroupSchema = z.object({
  /** The function, by its place in the footprint's `calls`. */
  call: z.int().nonnegative(),
  /** A hash of all but the numbers: types, objects, flags, addresses, text, and where each coin came from. */
  fingerprint: z.string(),
  /** How many calls there are, if more than one. */
  times: z.int().positive().optional(),
  /** By the argument's position: its value, or its least and its greatest. */
  numbers: z.record(z.string(), z.array(amountSchema)).optional(),
  /** The position of the minimum output, where the protocol table knows it. */
  minimum: z.int().nonnegative().optional(),
  /** For a limit order, by position: the direction in which a number commits the wallet to less. */
  safer: z.record(z.string(), z.enum(['lower', 'higher'])).optional(),
});
export type CallGroup = z.infer<typeof callGroupSchema>;

/** What the calls were given, less what the protocol table says differs every time. */
export const inputsSchema = z.object({
  /** The package versions that were called, other than Sui's own. */
  packages: z.array(z.string()),
  /** Ids of the owned inputs that are neither coins nor used up. */
  ownedObjects: z.array(z.string()),
  /** Those of the footprint's `sharedObjects` that are given only where any will do. */
  varyingObjects: z.array(z.string()).optional(),
  /** Null where there are too many to record. */
  groups: z.array(callGroupSchema).nullable(),
});
export type Inputs = z.infer<typeof inputsSchema>;

/** Everything a transaction touched. `check` compares an agent's with the owner's own. Lists are sorted. */
const footprintSchema = z.object({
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
  /** Absent from decisions that version 0.1 stored. */
  inputs: inputsSchema.optional(),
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
  /** Set where a spender sent the transaction, and paid from the wallet's allowance. */
  allowance: z.object({ id: addressSchema, spender: addressSchema }).optional(),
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
