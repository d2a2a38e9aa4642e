import { defineNote, defineQuestion } from '@shadowright/bus';
import { actionSchema, addressSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';

export const findingSchema = z.object({
  wallet: z.string(),
  verdict: z.enum(['human', 'bot', 'unsure']),
  /** Each gives its evidence. */
  reasons: z.array(z.string()),
  /** How much there is to learn, from 0 to 1. */
  score: z.number(),
  /** Sampled from the chain's events, or vetted because it is watched. */
  source: z.enum(['sampled', 'watched']),
  /** For a watched wallet, its last decision at the time. */
  seq: z.int().optional(),
  at: timeSchema,
});
export type Finding = z.infer<typeof findingSchema>;

const RANKS = { human: 0, unsure: 1, bot: 2 };
type Ranked = Pick<Finding, 'wallet' | 'verdict' | 'score'>;

/** Sorts people first and bots last, and each kind by how much there is to learn. */
export function bestFirst(a: Ranked, b: Ranked): number {
  return RANKS[a.verdict] - RANKS[b.verdict] || b.score - a.score || (a.wallet < b.wallet ? -1 : 1);
}

/** Key: wallet. */
export const findings = defineNote('finding', findingSchema);

export const scoutRunSchema = z.object({
  state: z.enum(['running', 'done', 'out-of-budget', 'failed']),
  /** What it is doing, or how it ended, for people. */
  stage: z.string(),
  sampled: z.int(),
  judged: z.int(),
  creditsUsed: z.int(),
  creditBudget: z.int(),
  startedAt: timeSchema,
});
export type ScoutRun = z.infer<typeof scoutRunSchema>;

export const scoutOrderSchema = z.strictObject({
  /** The most credits that the run may spend. By default, `SCOUT_BUDGET`. */
  budget: z.int().min(1).max(100_000).optional(),
  /** How many of the best people to start watching afterwards. By default, `SCOUT_WATCH`. */
  watch: z.int().min(0).max(1000).optional(),
});
export type ScoutOrder = z.infer<typeof scoutOrderSchema>;

const storedRunSchema = scoutRunSchema.extend({ id: z.uuid(), watch: z.int() });
export type StoredScoutRun = z.infer<typeof storedRunSchema>;

export const SCOUT_RUN_KEY = 'latest';
/** Key: `SCOUT_RUN_KEY`. */
export const scoutRuns = defineNote('scout-run', storedRunSchema);

/** Starts a run. While one is under way, the answer is that one. */
export const startScouting = defineQuestion('start-scouting', {
  input: z.object(scoutOrderSchema.shape),
  output: scoutRunSchema,
  timeoutMs: 5000,
});

/** Events of one type between two checkpoints, both excluded. Null leaves a side open. */
const windowSchema = z.object({ type: z.string(), after: z.int().nullable(), before: z.int().nullable() });
export type EventWindow = z.infer<typeof windowSchema>;

/** A place in a wallet's history, read from the newest transaction backwards. */
const bookmarkSchema = z.object({ wallet: addressSchema, cursor: z.string().nullable() });
export type Bookmark = z.infer<typeof bookmarkSchema>;

const sampleQuerySchema = z.discriminatedUnion('at', [
  z.object({ at: z.literal('senders'), windows: z.array(windowSchema).min(1) }),
  z.object({ at: z.enum(['times', 'decisions']), bookmarks: z.array(bookmarkSchema).min(1) }),
]);
export type SampleQuery = z.infer<typeof sampleQuerySchema>;

const eventPageSchema = z.object({
  /** One for each of the window's latest events. */
  senders: z.array(addressSchema),
  /** The checkpoint of the oldest of those. */
  oldest: z.int().nullable(),
  hasMore: z.boolean(),
});
export type EventPage = z.infer<typeof eventPageSchema>;

const historyPageSchema = z.object({
  /** Of every transaction, oldest first. */
  times: z.array(timeSchema),
  /** Those that are decisions. Empty when only times were asked for. */
  steps: z.array(z.object({ at: timeSchema, action: actionSchema })),
  /** Where the page before this one ends, or null at the start of history. */
  earlier: z.string().nullable(),
});
export type HistoryPage = z.infer<typeof historyPageSchema>;

/** Pages answer the first windows or bookmarks of a query: as many as fitted in one request. Null is one that failed. */
const sampleResultSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('senders'), head: z.int(), pages: z.array(eventPageSchema.nullable()) }),
  z.object({ outcome: z.literal('histories'), pages: z.array(historyPageSchema.nullable()) }),
  z.object({ outcome: z.literal('out-of-budget') }),
  z.object({ outcome: z.literal('failed'), reason: z.string() }),
]);
export type SampleResult = z.infer<typeof sampleResultSchema>;

export const sampleSchema = z.object({
  /** The result. It is stored under this name. */
  sight: sampleResultSchema,
  /** By the whole run, once this query was paid for. */
  creditsUsed: z.int(),
});
export type Sample = z.infer<typeof sampleSchema>;

const sampleOrderSchema = z.object({
  run: z.uuid(),
  budget: z.int(),
  step: z.int(),
  query: sampleQuerySchema,
});
export type SampleOrder = z.infer<typeof sampleOrderSchema>;

/** One request to the chain, charged to a run. Asking again for a query that was answered costs nothing. */
export const sample = defineQuestion('sample', { input: sampleOrderSchema, output: sampleSchema });
