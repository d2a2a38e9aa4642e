import { z } from 'zod';
import { addressSchema } from '../primitives.ts';

/** What agents, who read events, must not see: a sealed prediction, the owner's policy, amounts and recipients. */
export const encrypted = z.string();

/** Declares one type of entry in a wallet's ledger, as a CloudEvent. */
export function permitEvent<const Name extends string, Shape extends z.ZodRawShape>(name: Name, data: Shape) {
  return z.object({
    specversion: z.literal('1.0'),
    /** `<wallet>.<entry>` */
    id: z.string(),
    /** `/shadowright/<network>` */
    source: z.string(),
    type: z.literal(`shadowright.permit.${name}`),
    subject: addressSchema,
    time: z.iso.datetime(),
    datacontenttype: z.literal('application/json'),
    data: z.object({
      wallet: addressSchema,
      /** This event's place in the wallet's ledger: 1, 2, … without gaps. */
      entry: z.int().positive(),
      /** How many memories had been judged. */
      seq: z.int().nonnegative(),
      ...data,
    }),
  });
}
