import { z } from 'zod';
import { type Category, categorySchema, perCategory } from '../action.ts';
import { allowancesShape, evolveAllowances, NO_ALLOWANCES } from '../allowances/ledger.ts';
import { choresShape, evolveChores, NO_CHORE_EVENTS } from '../chores/ledger.ts';
import { licenceStateSchema } from '../licence.ts';
import { DEFAULT_POLICY, policySchema } from '../policy.ts';
import { evolveRequests, NO_REQUESTS, requestsShape } from '../requests/request.ts';
import { checksShape, evolveChecks, NO_CHECKS } from './checks.ts';
import { savedControlsSchema, withControls } from './controls.ts';
import type { Reveal } from './details.ts';
import type { PermitEvent } from './events.ts';
import { lapseSchema } from './lapse.ts';
import { evolveNotices, NO_NOTICES, noticesShape } from './notable.ts';
import { policyFrom, policySourceSchema } from './policy-source.ts';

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
  /** The entry of the latest pause. */
  pauseEntry: z.int().optional(),
  /** The last recovery of the stored data that the wallet was paused for. */
  recoveredAt: z.int().optional(),
  renewedAt: z.int(),
  policy: policySchema,
  /** Where the policy came from, and how many memories there were when it was set. */
  policySource: policySourceSchema.extend({ seq: z.int().nullable() }),
  ...checksShape,
  ...requestsShape,
  ...allowancesShape,
  ...noticesShape,
  ...choresShape,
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
  ...NO_CHECKS,
  ...NO_REQUESTS,
  ...NO_ALLOWANCES,
  ...NO_NOTICES,
  ...NO_CHORE_EVENTS,
  lastDryRun: null,
};

/** The ledger after one more event. */
export function evolve(before: Ledger, event: PermitEvent, reveal: Reveal): Ledger {
  return {
    ...before,
    ...changes(before, event, reveal),
    ...evolveChecks(before, event, reveal),
    ...evolveRequests(before, event, reveal),
    ...evolveAllowances(before, event, reveal),
    ...evolveNotices(before, event, reveal),
    ...evolveChores(before, event, reveal),
    entries: event.data.entry,
    seq: event.data.seq,
  };
}

function changes(ledger: Ledger, { type, data, time }: PermitEvent, reveal: Reveal): Partial<Ledger> {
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
      return {
        ...(data.encrypted && withControls(ledger, reveal(savedControlsSchema).controls)),
        ...(data.recoveredAt && { recoveredAt: data.recoveredAt }),
        paused: true,
        pauseEntry: data.entry,
      };
    case 'shadowright.permit.resumed':
      return { paused: false };
    case 'shadowright.permit.policy': {
      const source = reveal(policySourceSchema);
      return { policy: policyFrom(source), policySource: { ...source, seq: data.seq } };
    }
    case 'shadowright.permit.dry-run':
      return { lastDryRun: data.entry };
    default:
      return {};
  }
}
