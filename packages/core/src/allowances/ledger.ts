import { z } from 'zod';
import type { Reveal } from '../ledger/details.ts';
import { encrypted, permitEvent } from '../ledger/event.ts';
import type { PermitEvent } from '../ledger/events.ts';
import { addressSchema, digestSchema } from '../primitives.ts';
import { allowanceSchema } from './allowance.ts';

const shortageSchema = z.enum(['low-balance', 'low-gas']);
export type Shortage = z.infer<typeof shortageSchema>;

const about = { allowance: addressSchema, chore: z.string() };

/** Those with details keep the allowance as it then stood. */
export const ALLOWANCE_EVENTS = [
  /** It is on chain. If it has the terms of a hand-over, that hand-over counts from now on. */
  permitEvent('allowance-created', { ...about, encrypted }),
  permitEvent('allowance-spent', { ...about, encrypted }),
  /** Sui refused an attempt of the spender's. Nothing was taken. */
  permitEvent('allowance-refused', { ...about, digest: digestSchema, encrypted }),
  /** The address balance or the spender's gas may not reach for the next round. */
  permitEvent('allowance-low', { ...about, shortages: z.array(shortageSchema) }),
  /** A shortage is over. It lists those that are left. */
  permitEvent('allowance-funded', { ...about, shortages: z.array(shortageSchema) }),
  permitEvent('allowance-revoked', about),
] as const;

const knownAllowanceSchema = allowanceSchema.extend({ shortages: z.array(shortageSchema) });
export type KnownAllowance = z.infer<typeof knownAllowanceSchema>;

export const allowancesShape = {
  allowances: z.array(knownAllowanceSchema),
  /** The allowances whose spenders have spent without a grant, since the owner last resumed. */
  misused: z.array(addressSchema),
};
type Allowances = z.infer<z.ZodObject<typeof allowancesShape>>;

export const NO_ALLOWANCES: Allowances = { allowances: [], misused: [] };

export function evolveAllowances(
  { allowances, misused }: Allowances,
  { type, data, time }: PermitEvent,
  reveal: Reveal,
): Partial<Allowances> {
  const change = (id: string, news: Partial<KnownAllowance>): Partial<Allowances> => ({
    allowances: allowances.map((each) => (each.id === id ? { ...each, ...news } : each)),
  });
  switch (type) {
    case 'shadowright.permit.allowance-created': {
      const unexpired = allowances.filter(({ expiresAt }) => expiresAt > Date.parse(time));
      return { allowances: [...unexpired, { ...reveal(allowanceSchema), shortages: [] }] };
    }
    case 'shadowright.permit.allowance-spent':
    case 'shadowright.permit.allowance-refused':
      return change(data.allowance, reveal(allowanceSchema));
    case 'shadowright.permit.allowance-low':
    case 'shadowright.permit.allowance-funded':
      return change(data.allowance, { shortages: data.shortages });
    case 'shadowright.permit.allowance-revoked':
      return { allowances: allowances.filter(({ id }) => id !== data.allowance) };
    case 'shadowright.permit.paused':
      return data.allowance ? { misused: [...new Set([...misused, data.allowance])] } : {};
    case 'shadowright.permit.resumed':
      return { misused: [] };
    default:
      return {};
  }
}
