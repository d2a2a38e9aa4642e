import type { KeyObject } from 'node:crypto';
import { actionSchema, decrypt, encrypt, toJson } from '@shadowright/core';
import { type PermitEvent, reasonSchema, rehearsalSchema } from '@shadowright/shared';
import { z } from 'zod';
import { grantSchema, type PolicySource, policySourceSchema, type Revealed } from './ledger.ts';

// What an event may not say in the open, because agents read events: a sealed prediction, or the owner's policy.

export const checkDetailsSchema = z.object({
  action: actionSchema.nullable(),
  reasons: z.array(reasonSchema),
  grant: grantSchema.nullable(),
});
export type CheckDetails = z.infer<typeof checkDetailsSchema>;

export const dryRunDetailsSchema = z.object({
  forSeq: z.int(),
  action: actionSchema,
  // Version 1 stored the activity under `deed`.
  rehearsal: z.preprocess(
    (stored: { deed?: unknown }) => ({ activity: stored.deed, ...stored }),
    rehearsalSchema,
  ),
});
export type DryRunDetails = z.infer<typeof dryRunDetailsSchema>;

export function hideDetails(
  secret: KeyObject,
  wallet: string,
  details: CheckDetails | DryRunDetails | PolicySource,
): string {
  return encrypt(secret, wallet, toJson(details));
}

export function revealDetails<T>(
  secret: KeyObject,
  { wallet, encrypted }: { wallet: string; encrypted: string },
  schema: z.ZodType<T>,
): T {
  return schema.parse(JSON.parse(decrypt(secret, wallet, encrypted)));
}

export function revealForLedger(secret: KeyObject, { type, data }: PermitEvent): Revealed {
  if (type === 'shadowright.permit.policy')
    return { source: revealDetails(secret, data, policySourceSchema) };
  const isGrant = type === 'shadowright.permit.check' && data.verdict === 'allow';
  return isGrant ? revealDetails(secret, data, checkDetailsSchema) : {};
}
