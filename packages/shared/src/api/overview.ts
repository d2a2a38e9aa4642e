import { reasonSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';
import { noticeSchema } from './push.ts';
import { actionViewSchema, amountViewSchema } from './views.ts';

const needSchema = z.object({
  kind: z.enum([
    /** `id` is the request's. */
    'request',
    'paused',
    /** A chore is handed over, and no agent has a token. */
    'no-agent',
    /** For these, `id` is the chore's. */
    'ready-to-hand-over',
    'hand-over-ending',
    'round-missed',
    /** For these, `id` is the category. */
    'licence-lapsing',
    'licence-lapsed',
  ]),
  id: z.string().nullable(),
  message: z.string(),
  /** When it is too late, if ever. */
  until: timeSchema.nullable(),
});
export type Need = z.infer<typeof needSchema>;

const permissionSchema = z.object({
  /** For a transfer, `target` is the recipient. */
  action: actionViewSchema,
  /** The chore whose terms allow it, or null where its category's licence does. */
  chore: z.string().nullable(),
  /**
   * `now`: no rule that can be applied without the bytes objects. `later`: only the time stands in the way.
   * `approval`: each round waits for the owner. `held`: something else stands in the way.
   */
  state: z.enum(['now', 'later', 'approval', 'held']),
  /** Why it is not `now`, in `check`'s codes. */
  reasons: z.array(reasonSchema),
  /** The most that one transaction may spend. Empty if it spends only gas. */
  most: z.array(amountViewSchema),
  /** Whether it may instead pass on all that the step before brought in. */
  passesOnProceeds: z.boolean(),
  /** How many times in one round. */
  repeats: z.int(),
  /** When the present or next round opens to the agent, and when it is due. */
  opensAt: timeSchema.nullable(),
  dueAt: timeSchema.nullable(),
  /** When the hand-over ends, or the licence lapses. */
  endsAt: timeSchema.nullable(),
});
export type Permission = z.infer<typeof permissionSchema>;

const agentActSchema = z.object({
  seq: z.int(),
  at: timeSchema,
  digest: z.string(),
  action: actionViewSchema,
  spent: z.array(amountViewSchema),
  received: z.array(amountViewSchema),
});
export type AgentAct = z.infer<typeof agentActSchema>;

/** `GET /v1/wallets/:address/overview`: what needs the owner, what their agent may do, and what it has done. */
export const overviewSchema = z.object({
  address: z.string(),
  name: z.string().nullable(),
  /** The instance's clock. */
  at: timeSchema,
  /**
   * Why `check` allows nothing at all just now: `paused`, `not-watched`, `broken-history`, `chain-unavailable`,
   * `wrong-clock` or `catching-up`. While there is one, every permission is `held`.
   */
  blockers: z.array(reasonSchema),
  /** The most urgent first. */
  needs: z.array(needSchema),
  /** The soonest due first, and those that are held last. */
  permissions: z.array(permissionSchema),
  /** Granted transactions that have not landed, and still can. */
  grants: z.array(
    z.object({
      digest: z.string(),
      at: timeSchema,
      action: actionViewSchema,
      spent: z.array(amountViewSchema),
      /** Whether `POST …/grants/:digest/cancel` has a `{transaction}` that, once signed, stops it from landing. */
      cancellable: z.boolean(),
    }),
  ),
  /** The agent's latest twenty acts, newest first. */
  acts: z.array(agentActSchema),
  /** All of the agent's acts in the last 30 days, and what they spent besides gas, by coin. */
  totals: z.object({ since: timeSchema, acts: z.int(), spent: z.array(amountViewSchema) }),
  /** The coins of the wallet's recent actions and of its limits, for setting limits. */
  coins: z.array(z.object({ coin: z.string(), symbol: z.string(), decimals: z.int().nullable() })),
  /** The latest twenty, newest first. */
  notices: z.array(noticeSchema),
});
export type Overview = z.infer<typeof overviewSchema>;
