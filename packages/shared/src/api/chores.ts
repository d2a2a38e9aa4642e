import {
  anyAddressSchema,
  licenceStateSchema,
  MAX_WINDOW,
  reasonSchema,
  scheduleSchema,
  timeSchema,
  timeZoneSchema,
} from '@shadowright/core';
import { z } from 'zod';
import { allowanceOfferSchema } from './allowances.ts';
import { ownerTransactionSchema } from './requests.ts';
import { actionViewSchema, amountViewSchema } from './views.ts';

const scheduleViewSchema = scheduleSchema.extend({
  /** Such as "every second Friday", "on the 1st of each month" or "every 4 days". */
  text: z.string(),
});

const stepAmountViewSchema = z.object({
  /**
   * `fixed`: always the same, so `least` is `most`. `range`: the agent names it, as with a bill. `proceeds`: what the
   * step before brought in, whatever its size. `none`: the step spends nothing. The last two have no limits.
   */
  kind: z.enum(['fixed', 'range', 'proceeds', 'none']),
  least: amountViewSchema.nullable(),
  most: amountViewSchema.nullable(),
  /** What the owner usually moved. */
  usual: amountViewSchema.nullable(),
  /** Of the action's coin, for turning what the owner types into its smallest unit. Null if unknown. */
  decimals: z.int().nullable(),
});
export type StepAmountView = z.infer<typeof stepAmountViewSchema>;

const stepViewSchema = z.object({
  action: actionViewSchema,
  /** Such as "send 600 USDC to 0x1234…abcd". */
  text: z.string(),
  /** Of two recipients in turn, 0 is paid in the schedule's first round and 1 in the next. Null for every round. */
  turn: z.int().nullable(),
  amount: stepAmountViewSchema,
  /** For a swap: it must get at least `get` for each `pay`. `decimals` are those of `get`. */
  worstPrice: z
    .object({ pay: amountViewSchema, get: amountViewSchema, decimals: z.int().nullable() })
    .nullable(),
});
export type StepView = z.infer<typeof stepViewSchema>;

const termsViewSchema = z.object({
  steps: z.array(stepViewSchema),
  schedule: scheduleViewSchema,
  timeZone: z.string(),
  /** Nothing is allowed from this time on. */
  endsAt: timeSchema,
  /** How many hits among the latest calls are enough for the agent to act alone. */
  hitsNeeded: z.int(),
  /** The agent's own address, which pays through an allowance. Null where it needs the wallet's key. */
  spender: z.string().nullable(),
  /** How many rounds are left before the end. */
  rounds: z.int(),
  /** By coin, without gas and without proceeds that are passed on. */
  mostPerRound: z.array(amountViewSchema),
  /** The most that the rounds that are left could cost. */
  worstCase: z.array(amountViewSchema),
});
export type TermsView = z.infer<typeof termsViewSchema>;

/** `POST …/chores/:id/preview`, which takes a hand-over's body and changes nothing. */
export const termsPreviewSchema = termsViewSchema.extend({
  /** Whether, on these terms, each round would wait for the owner's approval. */
  supervised: z.boolean(),
});
export type TermsPreview = z.infer<typeof termsPreviewSchema>;

const roundViewSchema = z.object({
  dueAt: timeSchema,
  /** When it was done, skipped or missed. */
  at: timeSchema,
  outcome: z.enum(['done', 'skipped', 'missed', 'rejected']),
  /** Null if no step was taken. `approved` is a supervised round. */
  by: z.enum(['agent', 'owner', 'approved']).nullable(),
  digests: z.array(z.string()),
  spent: z.array(amountViewSchema),
});
export type RoundView = z.infer<typeof roundViewSchema>;

const choreViewSchema = z.object({
  id: z.string(),
  state: licenceStateSchema,
  /** Who does it: `owner` before a hand-over, then `agent` (alone) or `supervised`, and at last `ended` or `taken-back`. */
  status: z.enum(['owner', 'agent', 'supervised', 'ended', 'taken-back']),
  /** Such as "Every second Friday: send 600 USDC to 0x1234…abcd". */
  text: z.string(),
  /** The hand-over's, or else the proposed ones. */
  steps: z.array(stepViewSchema),
  schedule: scheduleViewSchema,
  /** Null if a hand-over has no round left. */
  nextDueAt: timeSchema.nullable(),
  /** The latest calls, oldest first; true is a hit. */
  calls: z.array(z.boolean()),
  /** What the licence still needs, for people; null if it is held. */
  missing: z.string().nullable(),
  /** Why `check` would not allow it now whatever its status, such as a pause or the policy's `never`. */
  blocked: reasonSchema.nullable(),
  lastDoneAt: timeSchema.nullable(),
  /** The latest rounds since it was first handed over, newest first. `reject` means the first that is `done`. */
  rounds: z.array(roundViewSchema),
  /** The terms, while the status is `agent` or `supervised`. */
  handOver: termsViewSchema.extend({ since: timeSchema, ending: z.boolean() }).nullable(),
  /** What a hand-over of `{}` would fix. For one that runs, its terms; with a new end if it is ending or has ended. */
  proposed: termsViewSchema,
});
export type ChoreView = z.infer<typeof choreViewSchema>;

export const choreQuerySchema = z.object({
  /** For the proposed terms. By default that of the wallet's latest hand-over, or UTC. */
  timeZone: timeZoneSchema.optional(),
});

/** `GET /v1/wallets/:address/chores`, soonest due first. */
export const choreListSchema = z.object({ chores: z.array(choreViewSchema) });
export type ChoreList = z.infer<typeof choreListSchema>;

const baseUnitsSchema = z
  .string({ error: "expected a whole number of the coin's smallest unit, as text" })
  .regex(/^[1-9]\d{0,19}$/, "expected a whole number of the coin's smallest unit, above 0");

const stepChangesSchema = z.strictObject({
  /** For a payment only. */
  recipient: anyAddressSchema.optional(),
  /** Makes the amount fixed. */
  amount: baseUnitsSchema.optional(),
  least: baseUnitsSchema.optional(),
  most: baseUnitsSchema.optional(),
  worstPrice: z.strictObject({ pay: baseUnitsSchema, get: baseUnitsSchema }).optional(),
  /** Leaves the step out. */
  omit: z.boolean().optional(),
});

/** `PUT /v1/wallets/:address/chores/:id/hand-over`: the terms that differ from those proposed. */
export const handOverBodySchema = z.strictObject({
  /** In the order of the proposed steps; `{}` leaves one as it is. */
  steps: z.array(stepChangesSchema).max(32).optional(),
  schedule: z.strictObject(scheduleSchema.shape).omit({ weekday: true }).partial().optional(),
  timeZone: timeZoneSchema.optional(),
  endsAt: timeSchema.optional(),
  hitsNeeded: z.int().min(0).max(MAX_WINDOW).optional(),
  /** An address to pay through an allowance. Null goes back to the wallet's own key. */
  spender: anyAddressSchema.nullable().optional(),
});
export type HandOverBody = z.infer<typeof handOverBodySchema>;

/** The answer to a hand-over, to taking it back, and to `POST …/skip` and `…/reject`: the chore as it now is. */
export const choreAnswerSchema = choreViewSchema.extend({
  /** After a hand-over that names a spender: for the owner to sign. Null if an allowance on chain has these terms. */
  allowance: allowanceOfferSchema.nullish(),
  /** For the owner to sign, if the chore has an allowance that they should now revoke. */
  revoke: ownerTransactionSchema.nullish(),
});
export type ChoreAnswer = z.infer<typeof choreAnswerSchema>;

export const agendaQuerySchema = z.object({
  /** Lists this chore only. */
  chore: z.string().max(64).optional(),
  /** The amount for a step whose amount is a `range`. With several such steps due, name the `chore` too. */
  amount: baseUnitsSchema.optional(),
});
export type AgendaQuery = z.infer<typeof agendaQuerySchema>;

/** A chore's next step. The one after it appears once this one has run. */
const agendaItemSchema = z.object({
  chore: z.string(),
  /** Which of the round's `steps` this is, from 0. */
  step: z.int(),
  steps: z.int(),
  action: actionViewSchema,
  amount: stepAmountViewSchema,
  /** `check` allows the round from `opensAt` until `closesAt`. Bytes come from `dueAt`. */
  opensAt: timeSchema,
  dueAt: timeSchema,
  closesAt: timeSchema,
  /** Whether `check` will answer `ask`, with a request, until the owner has approved the round. */
  supervised: z.boolean(),
  /** Who must sign the bytes. */
  sender: z.string(),
  /** Unsigned bytes in Base64. While a grant for this step can still land, the granted bytes. */
  transaction: z.string().nullable(),
  /** Whether those bytes have a grant already. */
  granted: z.boolean(),
  /**
   * Why there are no bytes: `not-due`, `amount-needed`, `paused`, `never`, `not-watched`,
   * `broken-history`, `catching-up`, `chain-unavailable`, `allowance-unsigned`, `allowance-limit`,
   * `would-fail` or `owner-must-sign`.
   */
  reason: reasonSchema.nullable(),
});
export type AgendaItem = z.infer<typeof agendaItemSchema>;

/** `GET /v1/wallets/:address/agenda`, soonest due first. */
export const agendaSchema = z.object({ items: z.array(agendaItemSchema) });
export type Agenda = z.infer<typeof agendaSchema>;
