import { boardSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';
import { boardViewSchema } from './wallets.ts';

/** `POST /v1/wallets/:address/restore`: the board, rebuilt by a new client from Walrus Memory alone. */
export const restoredBoardSchema = boardSchema.extend({
  /** When it was rebuilt. */
  at: timeSchema,
  /** As the running wallet is. One that is not watched would start paused. */
  paused: z.boolean(),
  licences: boardViewSchema.shape.licences,
  /** Whether it equals the running board as of the same memory. */
  identical: z.boolean(),
  /** Memories of the running board that are still on their way to Walrus. */
  pending: z.int(),
  /** The relayer's rate-limit points that it took. */
  points: z.int(),
});
export type RestoredBoard = z.infer<typeof restoredBoardSchema>;

/** `GET /v1/wallets/:address/restore`: how far a restore has come. */
export const restoreProgressSchema = z.object({
  running: z.boolean(),
  /** Memories recalled so far, of those that Walrus lists. */
  done: z.int(),
  total: z.int(),
});
export type RestoreProgress = z.infer<typeof restoreProgressSchema>;

/** `DELETE /v1/wallets/:address`. It has `forgotten` with `?forget=true`. */
export const forgetAnswerSchema = z.object({
  address: z.string(),
  forgotten: z
    .object({
      /** Walrus keeps the wallet's blobs, encrypted, until this time at the latest. Null if it has none. */
      walrusUntil: timeSchema.nullable(),
      /** What is gone and what stays, for people. */
      message: z.string(),
    })
    .optional(),
});
export type ForgetAnswer = z.infer<typeof forgetAnswerSchema>;

/** `POST /v1/imports` with `{licence, trust}`. `GET /v1/wallets/:address/export` gives such a licence. */
export const importAnswerSchema = z.object({
  address: z.string(),
  memories: z.int(),
  /** The predictor that runs here. */
  predictor: z.string(),
  /** True if another predictor earned the licence, so that this one has to judge the decisions anew. */
  replayed: z.boolean(),
  /** When the owner's controls in the file were saved. Null for a version 1 file, which has none. */
  controlsAsOf: timeSchema.nullable(),
});
export type ImportAnswer = z.infer<typeof importAnswerSchema>;
