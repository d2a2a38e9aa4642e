import { defineFact, defineNote, type Fact, jsonCodec } from '@shadowright/bus';
import {
  addressSchema,
  decisionSchema,
  digestSchema,
  type Memory,
  readMemory,
  sealSchema,
  timeSchema,
} from '@shadowright/core';
import { z } from 'zod';

const originSchema = z.object({
  wallet: addressSchema,
  /** Also the `era` of the memories written from here on. Decisions before it are `replayed`. */
  at: timeSchema,
  /** Any but `watch` starts paused. `forgotten` is a wallet that was forgotten, and is watched again. */
  source: z.enum(['watch', 'restore', 'import', 'forgotten']),
  /** Lessons 1 to this one are copied onto the bus as they were, so they get no decision and no seal. */
  inherited: z.int().nonnegative(),
  /** For a restore: the era on Walrus that it goes on from. */
  follows: timeSchema.optional(),
  /** Transactions before this time are no decisions: the wallet was forgotten, and with it which were an agent's. */
  since: timeSchema.optional(),
  /** The owner's controls that came with a restore or an import: `SavedControls`, encrypted. */
  controls: z.string().optional(),
});
export type Origin = z.infer<typeof originSchema>;

/** Key: wallet. Where a wallet's history on this bus begins. It comes before every other fact about the wallet. */
export const origins = defineFact('origin', originSchema);

const watchSchema = z.object({ wallet: addressSchema, name: z.string().nullable() });
export type Watch = z.infer<typeof watchSchema>;

/** Key: wallet. Present while the observer should follow the wallet. */
export const watches = defineNote('watch', watchSchema);

/** Key: `<wallet>.<seq>`. */
export const decisions = defineFact('decision', decisionSchema);

/** Key: `<wallet>.<seq>`. */
export const seals = defineFact('seal', sealSchema);

const wrapped = jsonCodec('lesson', z.object({ text: z.string() }));

/** Key: `<wallet>.<seq>`. Its body is a memory's exact text, which version 1 always wrapped in JSON. */
export const lessons: Fact<Memory> = {
  kind: 'lesson',
  keeps: 'facts',
  // An imported memory's prose can be anything, so one that the judge could not have written is still wrapped.
  encode: ({ text }) =>
    text.startsWith('Context: ') && !text.includes('\0') ? text : wrapped.encode({ text }),
  decode: (body) => readMemory(body.startsWith('{') ? wrapped.decode(body).text : body),
};

/** Key: `<wallet>.<digest>`. Stored before a grant leaves, so that the judge knows the agent's transactions. */
export const grantedDigests = defineFact(
  'granted',
  z.object({ wallet: addressSchema, digest: digestSchema }),
);
