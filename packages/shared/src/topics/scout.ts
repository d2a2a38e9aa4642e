import { timeSchema } from '@shadowright/core';
import { z } from 'zod';
import { defineNote } from '../bus/topic.ts';

export const findingSchema = z.object({
  wallet: z.string(),
  verdict: z.enum(['human', 'bot', 'unsure']),
  /** Each gives its evidence. */
  reasons: z.array(z.string()),
  /** How much there is to learn, from 0 to 1. */
  score: z.number(),
  /** Sampled from the chain's events, or vetted because it is watched. */
  source: z.enum(['sampled', 'watched']),
  at: timeSchema,
});
export type Finding = z.infer<typeof findingSchema>;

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
