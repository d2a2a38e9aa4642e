import type { Allowance } from '@shadowright/core';
import { z } from 'zod';
import { address, integer, moveType } from '../read/fields.ts';
import { asAllowance } from './follow.ts';
import { ALLOWANCE, choreIn, coinOfFunds } from './module.ts';

const TYPE_PREFIX = `${ALLOWANCE}::Allowance<`;
const number = integer.transform(Number);

const contentsSchema = z.object({
  type: z.object({ repr: moveType.startsWith(TYPE_PREFIX) }),
  json: z.object({
    id: address,
    current_spend: integer,
    settings: z.object({
      name: z.string(),
      spender: address,
      lifetime_cap: integer,
      expiration_timestamp_ms: number,
      rate_limit: z.object({
        limit: integer,
        spent: integer,
        anchor_ms: number.nullable(),
        index: number,
        window: z.object({ '@variant': z.literal('PeriodicMs'), pos0: number }),
      }),
    }),
  }),
});

/** Reads an object's `contents { type { repr } json }` as of a checkpoint. Undefined unless it is a chore's allowance. */
export function readAllowance(contents: unknown, capId: string, checkpoint: number): Allowance | undefined {
  const parsed = contentsSchema.safeParse(contents).data;
  if (!parsed) return undefined;
  const { id, settings, current_spend } = parsed.json;
  const { limit, spent, anchor_ms, index, window } = settings.rate_limit;
  return asAllowance({
    id,
    capId,
    chore: choreIn(settings.name),
    spender: settings.spender,
    coin: coinOfFunds(parsed.type.repr.slice(TYPE_PREFIX.length, -1)),
    perPeriod: limit,
    periodMs: window.pos0,
    lifetimeCap: settings.lifetime_cap,
    expiresAt: settings.expiration_timestamp_ms,
    spent: current_spend,
    period: anchor_ms === null ? null : { from: anchor_ms + index * window.pos0, spent },
    revoked: false,
    refusal: null,
    funds: null,
    seen: { checkpoint, digests: null },
  });
}
