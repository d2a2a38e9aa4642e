import { SUI_SYSTEM_STATE_OBJECT_ID } from '@mysten/sui/utils';
import { SUI } from '@shadowright/core';
import { z } from 'zod';
import { isPlumbing } from '../classify/plumbing.ts';
import { STAKED_SUI, SYSTEM } from '../move-types.ts';
import { integer } from '../read/fields.ts';
import { callsOf } from '../read/program.ts';
import { amountToPay } from './amount.ts';
import { type Builder, type Job, RebuildError } from './builder.ts';
import { Draft } from './draft.ts';
import { needsToSpend, Purse } from './purse.ts';

const poolSchema = z.object({ pool_id: z.string() });
const stakeSchema = z
  .object({ pool_id: z.string().optional(), principal: integer.default(0n) })
  .catch({ principal: 0n });

/** Whether the precedent's only calls are to this function of Sui's staking, once. */
function onlyCalls({ program, action }: Job, name: string): boolean {
  const [call, ...others] = callsOf(program).filter((each) => !isPlumbing(each));
  return (
    action.category === 'stake' &&
    call?.package === SYSTEM &&
    call.function.startsWith(name) &&
    others.length === 0
  );
}

export const nativeStake: Builder = {
  fits: (job) => onlyCalls(job, 'request_add_stake'),

  needs: () => needsToSpend([SUI]),

  build(job, holdings) {
    const purse = new Purse(SUI, holdings);
    const draft = new Draft();
    const coin = purse.take(draft, amountToPay(job, purse));
    const args = [draft.object(SUI_SYSTEM_STATE_OBJECT_ID), coin, draft.address(job.action.target)];
    draft.call(`${SYSTEM}::sui_system::request_add_stake`, [], args);
    return draft;
  },
};

/** Withdraws the stake with the same validator that is nearest in size to the owner's last. */
export const nativeUnstake: Builder = {
  fits: (job) => onlyCalls(job, 'request_withdraw_stake'),

  needs: () => ({ objects: [STAKED_SUI] }),

  build({ precedent, amount }, holdings) {
    const request = precedent.events.find(
      ({ type }) => type === `${SYSTEM}::validator::UnstakingRequestEvent`,
    );
    const pool = poolSchema.safeParse(request?.json).data?.pool_id;
    const distance = (principal: bigint): number => Math.abs(Number(principal - (amount ?? 0n)));
    const [stake] = (holdings.objects.get(STAKED_SUI) ?? [])
      .map(({ id, json }) => ({ id, ...stakeSchema.parse(json) }))
      .filter(({ pool_id }) => !pool || pool_id === pool)
      .sort((a, b) => distance(a.principal) - distance(b.principal));
    if (!stake) throw new RebuildError('would-fail', 'The wallet has no stake with this validator.');
    const draft = new Draft();
    const args = [draft.object(SUI_SYSTEM_STATE_OBJECT_ID), draft.object(stake.id)];
    draft.call(`${SYSTEM}::sui_system::request_withdraw_stake`, [], args);
    return draft;
  },
};
