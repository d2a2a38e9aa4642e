import { defineNote, defineQuestion } from '@shadowright/bus';
import { addressSchema, hashSchema, predictorIdSchema, seqSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';

const blobSchema = z.object({
  /** The write's job, which is also its id in the relayer's listing. */
  id: z.string(),
  blobId: z.string(),
  storedAt: timeSchema,
  /** The earliest that it can lapse. */
  expiresAt: timeSchema,
});
export type Blob = z.infer<typeof blobSchema>;

const copySchema = blobSchema.extend({ from: seqSchema, to: seqSchema });
/** One blob on Walrus, holding one memory or a pack of them. */
export type Copy = z.infer<typeof copySchema>;

const controlsCopySchema = blobSchema.extend({ hash: hashSchema, writtenAt: timeSchema });
export type ControlsCopy = z.infer<typeof controlsCopySchema>;

export const archiveStatusSchema = z.object({
  wallet: addressSchema,
  /** Memories whose write is `done`. */
  stored: z.int(),
  /** Memories on their way. */
  pending: z.int(),
  /** When the first of them would lapse if it were not rewritten. */
  expiresAt: timeSchema.nullable(),
  /** Since when the oldest pending memory has waited. */
  pendingSince: timeSchema.optional(),
  /** Where the owner's controls are on Walrus. */
  controls: controlsCopySchema.optional(),
});
export type ArchiveStatus = z.infer<typeof archiveStatusSchema>;

/** Key: wallet. */
export const archiveStatus = defineNote('archive', archiveStatusSchema);

/** Key: wallet. The owner's present controls: `SavedControls`, encrypted. Absent while nothing was ever set. */
export const walletControls = defineNote('controls', z.object({ hash: hashSchema, encrypted: z.string() }));

/** Key: `<wallet>.<segment>`. Where a run of a wallet's memories is on Walrus. */
export const segments = defineNote('volume', z.object({ copies: z.array(copySchema) }));

/** The key of the archive's notes of which there is only one. */
export const ARCHIVE_KEY = 'walrus';

/** Present once every wallet that this account has on Walrus has an origin or a pending start on the bus. */
export const discoveries = defineNote('survey', z.object({ accountId: z.string() }));

const pendingStartSchema = z.object({
  wallet: addressSchema,
  name: z.string().nullable(),
  /** For an import: the hash of the file's last memory. */
  importing: hashSchema.nullable(),
});

export type PendingStart = z.infer<typeof pendingStartSchema>;

/** Key: wallet. Present until its past is on the bus and it is watched, so that a crash leaves a trace. */
export const pendingStarts = defineNote('arrival', pendingStartSchema);

/** A verified recall of what the judge knows to be on Walrus. It is asked again until its last page. */
export const recallPage = defineQuestion('recall-page', {
  input: z.object({
    wallet: addressSchema,
    /** A `load` never waits for rate-limit points. */
    purpose: z.enum(['restore', 'load']),
    /** Null starts a recall, or joins the one under way, and asks for page 0. */
    page: z.int().nonnegative().nullable(),
  }),
  output: z.discriminatedUnion('state', [
    z.object({ state: z.literal('running') }),
    z.object({ state: z.literal('done'), texts: z.array(z.string()), pages: z.int(), points: z.int() }),
    z.object({ state: z.literal('incomplete'), problem: z.string() }),
  ]),
});

export const restoreProgress = defineQuestion('restore-progress', {
  input: z.object({ wallet: addressSchema }),
  output: z.object({ running: z.boolean(), done: z.int(), total: z.int() }),
  timeoutMs: 2000,
});

/** Searches a wallet's latest memories by meaning. */
export const searchMemories = defineQuestion('search-memories', {
  input: z.object({ wallet: addressSchema, query: z.string(), order: z.enum(['relevance', 'recent']) }),
  output: z.object({ seqs: z.array(seqSchema) }),
});

/** An import keeps its licences only under the predictor that earned them. */
export const whichPredictor = defineQuestion('which-predictor', {
  input: z.object({}),
  output: predictorIdSchema,
  timeoutMs: 5000,
});
