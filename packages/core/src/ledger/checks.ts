import { z } from 'zod';
import { actionSchema } from '../action.ts';
import { reasonSchema, verdictSchema } from '../check/answer.ts';
import { DAY, digestSchema } from '../primitives.ts';
import type { Reveal } from './details.ts';
import { encrypted, permitEvent } from './event.ts';
import type { PermitEvent } from './events.ts';
import { grantSchema, heldGrantSchema, releaseCauseSchema } from './grant.ts';

/** How many grants, and how many refusals, the list of checks shows. It is also the most refusals stored in a day. */
const RECENT = 20;

export const CHECK_EVENTS = [
  permitEvent('check', {
    verdict: verdictSchema,
    digest: digestSchema.nullable(),
    codes: z.array(z.string()),
    encrypted,
  }),
  /** Granted bytes can no longer land, so they stop holding their action. */
  permitEvent('grant-released', { digest: digestSchema, cause: releaseCauseSchema }),
] as const;

/** What a `check` event keeps encrypted. */
export const checkDetailsSchema = z.object({
  action: actionSchema.nullable(),
  reasons: z.array(reasonSchema),
  grant: grantSchema.nullable(),
  /** The granted bytes. */
  transaction: z.string().optional(),
  /** Earlier grants that had landed by then, and that the fold need not keep. */
  landed: z.array(z.string()).optional(),
});
export type CheckDetails = z.infer<typeof checkDetailsSchema>;

/** The ledger's fold of its checks. Lists of entries have the newest first. */
export const checksShape = {
  grants: z.array(heldGrantSchema),
  verdicts: z.record(verdictSchema, z.int()),
  recentGrants: z.array(z.int()),
  recentRefusals: z.array(z.object({ entry: z.int(), at: z.int(), key: z.string() })),
};
type Checks = z.infer<z.ZodObject<typeof checksShape>>;

export const NO_CHECKS: Checks = {
  grants: [],
  verdicts: { allow: 0, ask: 0, deny: 0 },
  recentGrants: [],
  recentRefusals: [],
};

export function evolveChecks(
  before: Checks,
  { type, data, time }: PermitEvent,
  reveal: Reveal,
): Partial<Checks> {
  if (type === 'shadowright.permit.grant-released') {
    return { grants: before.grants.filter(({ digest }) => digest !== data.digest) };
  }
  if (type !== 'shadowright.permit.check') return {};
  const { entry, verdict } = data;
  const verdicts = { ...before.verdicts, [verdict]: before.verdicts[verdict] + 1 };
  const { grant, landed = [] } = verdict === 'allow' ? reveal(checkDetailsSchema) : { grant: null };
  if (!grant) {
    const refusal = { entry, at: Date.parse(time), key: keyOf(data) };
    return { verdicts, recentRefusals: [refusal, ...before.recentRefusals].slice(0, RECENT) };
  }
  const kept = before.grants.filter(({ digest }) => digest !== grant.digest && !landed.includes(digest));
  return {
    verdicts,
    grants: [...kept, { ...grant, entry }],
    recentGrants: [entry, ...before.recentGrants].slice(0, RECENT),
  };
}

/** The ledger is kept for good, so a repeat is not stored, and nor is more than a day's worth of refusals. */
export function isRefusalWorthStoring(
  { recentRefusals }: Checks,
  refusal: { digest: string | null; codes: string[] },
  now: number,
): boolean {
  const today = recentRefusals.filter(({ at }) => at > now - DAY);
  return today.length < RECENT && !today.some(({ key }) => key === keyOf(refusal));
}

function keyOf({ digest, codes }: { digest: string | null; codes: string[] }): string {
  return [digest?.slice(0, 12), ...codes].join(' ');
}
