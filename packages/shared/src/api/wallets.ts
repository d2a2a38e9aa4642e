import {
  boardSchema,
  categorySchema,
  lapseSchema,
  licenceSchema,
  licenceStateSchema,
  networkSchema,
  policyDocumentSchema,
  policySchema,
  predictorIdSchema,
  reasonSchema,
  timeSchema,
  verdictSchema,
} from '@shadowright/core';
import { z } from 'zod';
import { progressSchema } from '../topics/observer.ts';
import { archiveStatusSchema } from '../topics/walrus.ts';
import { actionViewSchema, checkViewSchema, dryRunViewSchema, memoryViewSchema } from './views.ts';

/** The body of every answer with a status of 400 or more. */
export const problemSchema = z.object({ error: z.string(), message: z.string() });

const walletFacts = {
  address: z.string(),
  /** The SuiNS name that it was watched by, or a sandbox wallet's label. */
  name: z.string().nullable(),
  /** True for the sandbox's made-up wallets. */
  synthetic: z.boolean(),
  paused: z.boolean(),
  progress: progressSchema.omit({ wallet: true }).nullable(),
  /** The scout's reasons, if the wallet looks automated. */
  automated: z.array(z.string()).nullable(),
};

export const walletListQuerySchema = z.object({
  /** Part of an address or a name. */
  search: z.string().max(200).default(''),
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

/** `GET /v1/wallets`, most recently active first. */
export const walletListSchema = z.object({
  wallets: z.array(
    z.object({
      ...walletFacts,
      ...boardSchema.pick({ memories: true, hits: true, agentActs: true, calls: true, lastActivityAt: true })
        .shape,
      licences: z.array(
        z.object({ category: categorySchema, state: licenceStateSchema, lapsed: z.boolean() }),
      ),
    }),
  ),
  /** How many match the search. */
  total: z.int(),
});
export type WalletList = z.infer<typeof walletListSchema>;

/** `POST /v1/wallets` with `{address}`. `DELETE /v1/wallets/:address` stops watching and keeps the memories. */
export const watchAnswerSchema = z.object({
  address: z.string(),
  name: z.string().nullable(),
  /** The longest wait before a decision is noticed; null if no observer answered. */
  delayMs: z.number().nullable(),
  /** True while Walrus Memory is still being read. The wallet has no board until then. */
  waiting: z.boolean(),
});
export type WatchAnswer = z.infer<typeof watchAnswerSchema>;

/** `GET /v1/wallets/:address/board`. */
export const boardViewSchema = boardSchema.extend({
  ...walletFacts,
  network: networkSchema,
  watching: z.boolean(),
  policyId: z.string(),
  /** `lapse` is null unless the category is licensed. */
  licences: z.array(licenceSchema.extend({ lapse: lapseSchema.nullable() })),
  /** The standing prediction, still sealed. */
  sealed: z.object({ seq: z.int(), commitment: z.string(), sealedAt: timeSchema }).nullable(),
  /** Null where Walrus Memory is not configured, or has had nothing of this wallet yet. */
  walrus: archiveStatusSchema.omit({ wallet: true, controls: true }).nullable(),
});
export type BoardView = z.infer<typeof boardViewSchema>;

/** The answer to `POST …/pause`, `…/resume` and `…/renew`. */
export const controlAnswerSchema = boardViewSchema.extend({
  /** Only on lifting a pause that followed a restore or a loss of data: what may be missing. */
  warning: z.string().optional(),
});
export type ControlAnswer = z.infer<typeof controlAnswerSchema>;

/** `GET /v1/wallets/:address/prediction`, which an agent may not read. */
export const predictionViewSchema = z.object({
  /** Null while the next prediction is not sealed yet. */
  prediction: z
    .object({
      seq: z.int(),
      predictor: predictorIdSchema,
      branches: z.array(
        z.object({
          /** Such as "within 1 hour" or "after 2 days". */
          when: z.string(),
          /** Whether a decision made now would pick this branch. */
          current: z.boolean(),
          action: actionViewSchema,
          confidence: z.number(),
          reasons: z.array(z.string()),
        }),
      ),
    })
    .nullable(),
  /** The latest one, which may be for an earlier decision. */
  dryRun: dryRunViewSchema.nullable(),
});
export type PredictionView = z.infer<typeof predictionViewSchema>;

export const memoryQuerySchema = z.object({
  /** Also the misses that had been predicted in it, as its licence counts them. */
  category: categorySchema.optional(),
  verdict: memoryViewSchema.shape.verdict.optional(),
  /** A page's `previous`, for the memories just newer than it. */
  after: z.coerce.number().int().nonnegative().optional(),
  /** A page's `next`, for those just older. */
  before: z.coerce.number().int().positive().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(25),
});
export type MemoryQuery = z.infer<typeof memoryQuerySchema>;

/** `GET /v1/wallets/:address/memories`, newest first. */
export const memoryPageSchema = z.object({
  memories: z.array(memoryViewSchema),
  next: z.int().nullable(),
  previous: z.int().nullable(),
  /** How many pass the filters, on all pages. */
  total: z.int(),
});
export type MemoryPage = z.infer<typeof memoryPageSchema>;

/** `POST /v1/wallets/:address/check` with `{transaction}`. */
export const checkAnswerSchema = z.object({
  verdict: verdictSchema,
  reasons: z.array(reasonSchema),
  digest: z.string().nullable(),
  /** With `allow` only. `token` is a JWT; its key is at `/.well-known/jwks.json`. */
  grant: z.object({ token: z.string(), expiresAt: timeSchema }).nullable(),
  /** The id of the request that waits for the owner, or whose answer decided this. */
  request: z.string().nullable(),
  /** When asking again may give another answer, if that is known. */
  retryAt: timeSchema.nullable(),
});
export type CheckAnswer = z.infer<typeof checkAnswerSchema>;

/** `GET /v1/wallets/:address/checks`: the latest twenty grants and twenty refusals, newest first. */
export const checkListSchema = z.object({ checks: z.array(checkViewSchema) });
export type CheckList = z.infer<typeof checkListSchema>;

/** `GET`, `PUT` (a policy document) and `DELETE /v1/wallets/:address/policy`. */
export const policyViewSchema = z.object({ own: policyDocumentSchema.nullable(), effective: policySchema });
export type PolicyView = z.infer<typeof policyViewSchema>;
