import { addressSchema, digestSchema } from '@shadowright/core';
import { z } from 'zod';

const eventSchema = z.object({
  contents: z.object({ type: z.object({ repr: z.string() }), json: z.unknown().default(null) }),
});

const changedObjectSchema = z.looseObject({
  objectId: z.string(),
  idOperation: z.string().optional(),
  inputState: z.string().optional(),
  outputState: z.string().optional(),
  objectType: z.string().optional(),
});

const gasUsedSchema = z.looseObject({
  computationCost: z.string(),
  storageCost: z.string(),
  storageRebate: z.string(),
});

/** A transaction as Sui GraphQL gives it. Only what the gateway itself looks at is spelled out. */
export const transactionNodeSchema = z.object({
  digest: digestSchema,
  transactionBcs: z.string().nullable().default(null),
  transactionJson: z.looseObject({ sender: addressSchema }),
  effects: z.object({
    status: z.enum(['SUCCESS', 'FAILURE']),
    timestamp: z.iso.datetime({ offset: true }),
    checkpoint: z.object({ sequenceNumber: z.int().nonnegative() }),
    executionError: z.looseObject({ message: z.string() }).nullable().default(null),
    effectsJson: z.looseObject({
      gasUsed: gasUsedSchema,
      changedObjects: z.array(changedObjectSchema).optional(),
    }),
    balanceChangesJson: z.array(z.object({ address: z.string(), coinType: z.string(), amount: z.string() })),
    events: z.object({ nodes: z.array(eventSchema) }),
  }),
});

export type TransactionNode = z.infer<typeof transactionNodeSchema>;
export type ChangedObject = z.infer<typeof changedObjectSchema>;
export type EventNode = z.infer<typeof eventSchema>;
