import { defineNote, defineQuestion } from '@shadowright/bus';
import {
  addressSchema,
  allowanceLimitsSchema,
  allowanceSchema,
  amountSchema,
  coinAmountSchema,
  digestSchema,
} from '@shadowright/core';
import { z } from 'zod';

/** Key: wallet. The allowances that it has made for chores, ended ones too, as the observer last saw them. */
export const allowances = defineNote(
  'allowances',
  z.object({ wallet: addressSchema, allowances: z.array(allowanceSchema).readonly() }),
);

const revocableSchema = z.array(allowanceSchema.pick({ id: true, capId: true, coin: true }));

const allowanceTaskSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('create'),
    chore: z.string(),
    limits: allowanceLimitsSchema,
    /** What the address balance should hold afterwards, if the wallet's coins reach. */
    wanted: amountSchema,
    /** No limit can be changed on chain, so new terms revoke the chore's earlier allowances. */
    replaces: revocableSchema,
    /** The owner's latest transaction of each step, to tell whether a spender could repeat it. */
    precedents: z.array(digestSchema),
  }),
  z.object({ kind: z.literal('top-up'), wanted: coinAmountSchema }),
  z.object({
    kind: z.literal('revoke'),
    allowances: revocableSchema,
  }),
]);
export type AllowanceTask = z.infer<typeof allowanceTaskSchema>;

/** Builds and dry-runs a transaction for the owner to sign. One that would fail is an `InputError` that says why. */
export const prepareAllowance = defineQuestion('prepare-allowance', {
  input: z.object({ wallet: addressSchema, task: allowanceTaskSchema }),
  output: z.object({ transaction: z.base64(), topUp: amountSchema }),
});

/** Reads now what the wallet's live allowances have to draw on, and answers once the note says so. */
export const readFunds = defineQuestion('read-funds', {
  input: z.object({ wallet: addressSchema }),
  output: z.object({}),
});
