import {
  actionKey,
  actionSchema,
  type Category,
  categorySchema,
  coinAmountSchema,
  DAY,
  DEFAULT_POLICY,
  licenceStateSchema,
  type Policy,
  perCategory,
  policyDocumentSchema,
  policySchema,
  resolvePolicy,
} from '@shadowright/core';
import { type PermitEvent, verdictSchema } from '@shadowright/shared';
import { lapseSchema } from '@shadowright/shared/api';
import { z } from 'zod';

const RECENT_CHECKS = 20;

export const grantSchema = z.object({
  digest: z.string(),
  action: actionSchema,
  spent: z.array(coinAmountSchema),
  policyId: z.string(),
  at: z.int(),
  expiresAt: z.int(),
});
export type Grant = z.infer<typeof grantSchema>;

export const policySourceSchema = z.object({
  /** The parts of the operator's file that apply to this wallet, and when that file was read. */
  file: z.array(policyDocumentSchema),
  fileReadAt: z.int(),
  /** Set through the API, and laid over the file. */
  own: policyDocumentSchema.nullable(),
});
export type PolicySource = z.infer<typeof policySourceSchema>;

/** What an event keeps encrypted, as far as the ledger needs it. */
export interface Revealed {
  grant?: Grant | null;
  source?: PolicySource;
}

/** A wallet's permit events, folded. */
export const ledgerSchema = z.object({
  entries: z.int(),
  /** How many memories had been judged at the last entry. */
  seq: z.int(),
  /** What subscribers have been told about each category. */
  announced: z.record(
    categorySchema,
    z.object({ state: licenceStateSchema, lapse: lapseSchema.shape.status }),
  ),
  paused: z.boolean(),
  renewedAt: z.int(),
  policy: policySchema,
  /** Where the policy came from, and how many memories there were when it was set. */
  policySource: policySourceSchema.extend({ seq: z.int().nullable() }),
  /** Those that can still matter: recent ones for the budget, and each action's last for its rhythm. */
  grants: z.array(grantSchema),
  verdicts: z.record(verdictSchema, z.int()),
  /** Entry numbers, newest first. */
  recentChecks: z.array(z.int()),
  lastDryRun: z.int().nullable(),
});
export type Ledger = z.infer<typeof ledgerSchema>;

export const EMPTY_LEDGER: Ledger = {
  entries: 0,
  seq: 0,
  announced: perCategory(() => ({ state: 'locked', lapse: 'fresh' })),
  paused: false,
  renewedAt: 0,
  policy: DEFAULT_POLICY,
  policySource: { file: [], fileReadAt: 0, own: null, seq: null },
  grants: [],
  verdicts: { allow: 0, ask: 0, deny: 0 },
  recentChecks: [],
  lastDryRun: null,
};

/** The ledger after one more event. */
export function evolve(before: Ledger, event: PermitEvent, revealed: Revealed): Ledger {
  return { ...before, ...changes(before, event, revealed), entries: event.data.entry, seq: event.data.seq };
}

function changes(
  ledger: Ledger,
  { type, data, time }: PermitEvent,
  { grant, source }: Revealed,
): Partial<Ledger> {
  const announce = (category: Category, news: Partial<Ledger['announced'][Category]>): Partial<Ledger> => ({
    announced: {
      ...ledger.announced,
      [category]: { ...ledger.announced[category], lapse: 'fresh', ...news },
    },
  });
  switch (type) {
    case 'shadowright.permit.unlocked':
    case 'shadowright.permit.revoked':
      return announce(data.category, { state: 'shadowing' });
    case 'shadowright.permit.locked':
      return announce(data.category, { state: 'locked' });
    case 'shadowright.permit.licensed':
    case 'shadowright.permit.revived':
      return announce(data.category, { state: 'licensed' });
    case 'shadowright.permit.lapsing':
      return announce(data.category, { lapse: 'lapsing' });
    case 'shadowright.permit.lapsed':
      return announce(data.category, { lapse: 'lapsed' });
    case 'shadowright.permit.renewed':
      return { renewedAt: Date.parse(time) };
    case 'shadowright.permit.paused':
      return { paused: true };
    case 'shadowright.permit.resumed':
      return { paused: false };
    case 'shadowright.permit.policy':
      return source ? { policy: policyFrom(source), policySource: { ...source, seq: data.seq } } : {};
    case 'shadowright.permit.dry-run':
      return { lastDryRun: data.entry };
    case 'shadowright.permit.check':
      return {
        verdicts: { ...ledger.verdicts, [data.verdict]: ledger.verdicts[data.verdict] + 1 },
        recentChecks: [data.entry, ...ledger.recentChecks].slice(0, RECENT_CHECKS),
        grants: grant ? withGrant(ledger.grants, grant) : ledger.grants,
      };
  }
}

export function policyFrom({ file, own }: PolicySource): Policy {
  return resolvePolicy(...file, own ?? {});
}

function withGrant(grants: Grant[], latest: Grant): Grant[] {
  const all = [...grants.filter(({ digest }) => digest !== latest.digest), latest];
  const lastOfAction = new Map(all.map((grant) => [actionKey(grant.action), grant]));
  return all.filter(
    (grant) => grant.at > latest.at - 2 * DAY || lastOfAction.get(actionKey(grant.action)) === grant,
  );
}
