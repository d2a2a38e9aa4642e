import { defineNote, defineQuestion } from '@shadowright/bus';
import {
  actionSchema,
  activitySchema,
  addressSchema,
  amountSchema,
  coinAmountSchema,
  digestSchema,
  inputsSchema,
  timeSchema,
} from '@shadowright/core';
import { z } from 'zod';

export const progressSchema = z.object({
  wallet: addressSchema,
  phase: z.enum(['backfilling', 'live', 'halted']),
  /** Decisions published so far. */
  decisions: z.int(),
  /** How far through the chain's history the backfill is, from 0 to 1. */
  share: z.number(),
  /** The checkpoint that history starts after, if the gateway keeps nothing older. */
  historyFloor: z.int().nullable(),
  /** Why the wallet is halted. */
  problem: z.string().nullable(),
  /** Every decision up to this checkpoint is published, so a restart need not look further back. */
  scannedThrough: z.int().optional(),
});
export type Progress = z.infer<typeof progressSchema>;

/** Key: wallet. */
export const progress = defineNote('progress', progressSchema);

export const creditsSchema = z.object({
  /** False on an endpoint that does not charge. */
  metered: z.boolean(),
  /** Credits for one month. All credit figures are estimates, since Tatum publishes no price for GraphQL. */
  budget: z.int(),
  used: z.int(),
  usedByPurpose: z.record(z.string(), z.int()),
  usedToday: z.int().optional(),
  /** What the month's credits are set aside for. `used` and `budget` are for the current `period`. */
  shares: z
    .array(z.object({ name: z.string(), period: z.enum(['day', 'month']), used: z.int(), budget: z.int() }))
    .optional(),
  /** While the checkpoint stream is `live`, decisions are noticed within seconds; otherwise by polling. */
  stream: z.object({ state: z.enum(['live', 'down', 'off']), detail: z.string() }).optional(),
  renewsAt: timeSchema,
  /** The recent rate of spending. */
  perDay: z.number(),
  /** At that rate; null while nothing is being spent. */
  daysLeft: z.number().nullable(),
  /** The longest wait before an idle wallet's decision is noticed. */
  pollDelayMs: z.number(),
  /** Why the observer has stopped calling, such as a refused key. */
  problem: z.string().nullable(),
});
export type Credits = z.infer<typeof creditsSchema>;

export const CREDITS_KEY = 'tatum';
/** Key: `CREDITS_KEY`. */
export const credits = defineNote('credits', creditsSchema);

const coinInfoSchema = z.object({ coin: z.string(), symbol: z.string(), decimals: z.int().nullable() });
export type CoinInfo = z.infer<typeof coinInfoSchema>;

/** Key: `sha256(coin type)`. For display only: anyone can copy a symbol. */
export const coins = defineNote('coin', coinInfoSchema);

/** Who asks. Callers share a wallet's credits in such a way that none can leave the others without. */
const callerSchema = z.string().optional();

/** Polls the wallet now, and answers once all of its decisions on chain are published. */
export const catchUp = defineQuestion('catch-up', {
  input: z.object({ wallet: addressSchema, caller: callerSchema }),
  output: z.object({
    decisions: z.int(),
    /** The time and the epoch of the gateway's latest checkpoint, which no local clock can move. */
    chainTime: timeSchema,
    epoch: z.int(),
    /** Set if that checkpoint is too old by the observer's clock. Nothing may be granted then. */
    problem: z.string().optional(),
  }),
});

const simulationSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('succeeded'), activity: activitySchema }),
  /** It would succeed, and only merges, splits or sends coins to the sender. */
  z.object({ outcome: z.literal('no-decision'), reason: z.string() }),
  z.object({ outcome: z.literal('failed'), reason: z.string() }),
]);
export type Simulation = z.infer<typeof simulationSchema>;

/** Simulates exactly these unsigned bytes, and classifies what they would do. */
export const simulate = defineQuestion('simulate', {
  input: z.object({ wallet: addressSchema, caller: callerSchema, transaction: z.base64() }),
  output: simulationSchema,
});

export const rehearsalSchema = z.discriminatedUnion('outcome', [
  z.object({
    outcome: z.literal('would-succeed'),
    activity: activitySchema,
    /** Unsigned, with gas selected. */
    transaction: z.base64(),
  }),
  z.object({ outcome: z.literal('would-fail'), reason: z.string() }),
  z.object({ outcome: z.literal('owner-must-sign'), reason: z.string() }),
]);
export type Rehearsal = z.infer<typeof rehearsalSchema>;

/** Rebuilds an action as a transaction for the wallet as it is now, and simulates it. */
export const rehearse = defineQuestion('rehearse', {
  input: z.object({
    wallet: addressSchema,
    action: actionSchema,
    /** The owner's latest transaction of this action. */
    precedent: digestSchema,
    /** What the owner moved then. */
    amount: amountSchema.nullable(),
    /** Use exactly `amount`, and never all that the wallet holds or as much as it has. */
    exact: z.boolean().optional(),
    /** What the step before brought in, if the owner's habit is to pass that on. */
    proceeds: coinAmountSchema.nullable(),
    /** Builds it for this allowance's spender to send. */
    allowance: activitySchema.shape.allowance,
  }),
  output: rehearsalSchema,
});

/** The inputs of decisions that were stored without them, by digest. Those that the chain no longer has are left out. */
export const reread = defineQuestion('reread', {
  input: z.object({ wallet: addressSchema, digests: z.array(digestSchema).max(50) }),
  output: z.object({ inputs: z.record(digestSchema, inputsSchema) }),
});

/** Null if the chain knows no coin of this type. */
export const lookUpCoin = defineQuestion('look-up-coin', {
  input: z.object({ type: z.string() }),
  output: z.object({ coin: coinInfoSchema.nullable() }),
});

export const resolveName = defineQuestion('resolve-name', {
  input: z.object({ name: z.string() }),
  output: z.object({ address: addressSchema.nullable() }),
});

/** Whether the chain takes this as the wallet's signature of a personal message. */
export const verifyZkLogin = defineQuestion('verify-zklogin', {
  input: z.object({ wallet: addressSchema, message: z.base64(), signature: z.string() }),
  output: z.object({ valid: z.boolean() }),
});

/** What a check would meet, going by the observer's last request. Asking costs no credits. */
export const checkOutlook = defineQuestion('check-outlook', {
  input: z.object({ wallet: addressSchema, callers: z.array(z.string()) }),
  output: z.object({
    /** Null until a checkpoint has been read. */
    chainTime: timeSchema.nullable(),
    /** Whether that checkpoint was too old by the observer's clock. */
    isStale: z.boolean(),
    /** Whether any of the callers can still pay for a check. */
    hasCredits: z.boolean(),
  }),
  timeoutMs: 2000,
});

/** The delay in noticing a decision that the budget buys, once this wallet is watched too. */
export const pollDelay = defineQuestion('poll-delay', {
  input: z.object({ wallet: addressSchema }),
  output: z.object({ delayMs: z.number() }),
  timeoutMs: 2000,
});
