import { defineQuestion } from '@shadowright/bus';
import { addressSchema, digestSchema, grantsOnChainSchema } from '@shadowright/core';
import { z } from 'zod';
import { rehearsalSchema } from './observer.ts';

/** Whether these transactions have run, and what has become of these objects. */
export const readGrants = defineQuestion('read-grants', {
  input: z.object({ wallet: addressSchema, digests: z.array(digestSchema), objects: z.array(addressSchema) }),
  output: grantsOnChainSchema,
});

/** The same program as these bytes, with today's object versions, gas and expiry, and simulated. */
export const refreshBytes = defineQuestion('refresh-bytes', {
  input: z.object({ wallet: addressSchema, transaction: z.base64() }),
  output: rehearsalSchema,
});
