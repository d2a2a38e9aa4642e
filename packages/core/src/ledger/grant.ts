import { z } from 'zod';
import { actionKey, actionSchema } from '../action.ts';
import { coinAmountSchema } from '../activity.ts';
import { reasonSchema } from '../check/answer.ts';
import { DAY } from '../primitives.ts';

export const grantSchema = z.object({
  digest: z.string(),
  action: actionSchema,
  spent: z.array(coinAmountSchema),
  policyId: z.string(),
  at: z.int(),
  expiresAt: z.int(),
});
export type Grant = z.infer<typeof grantSchema>;

/** What a `check` event keeps encrypted. */
export const checkDetailsSchema = z.object({
  action: actionSchema.nullable(),
  reasons: z.array(reasonSchema),
  grant: grantSchema.nullable(),
});
export type CheckDetails = z.infer<typeof checkDetailsSchema>;

export function withGrant(grants: Grant[], latest: Grant): Grant[] {
  const all = [...grants.filter(({ digest }) => digest !== latest.digest), latest];
  const lastOfAction = new Map(all.map((grant) => [actionKey(grant.action), grant]));
  return all.filter(
    (grant) => grant.at > latest.at - 2 * DAY || lastOfAction.get(actionKey(grant.action)) === grant,
  );
}
