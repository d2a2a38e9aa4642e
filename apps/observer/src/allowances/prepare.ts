import { InputError } from '@shadowright/core';
import type { AllowanceTask } from '@shadowright/shared';
import {
  createAllowance,
  explainFailure,
  type Funded,
  type Holdings,
  needsToSpend,
  paysItsSender,
  revokeAllowances,
  topUpBalance,
} from '@shadowright/sui';
import { fetchHoldings } from '../dry-runs/holdings.ts';
import { fetchPrecedent } from '../dry-runs/rehearse.ts';
import { runSimulation } from '../dry-runs/simulate.ts';
import type { Queries } from '../queries/queries.ts';
import type { RequestContext } from '../source/purposes.ts';

/** The unsigned bytes that create, fund or revoke an allowance, if their dry run succeeds. */
export async function prepareForOwner(
  queries: Queries,
  wallet: string,
  task: AllowanceTask,
  context: RequestContext,
): Promise<{ transaction: string; topUp: bigint }> {
  const { transaction: tx, topUp } = await build(queries, wallet, task, context);
  const result = await runSimulation(queries, tx, context);
  if ('failure' in result)
    throw new InputError(`Sui would refuse the transaction. ${explainFailure(result.failure)}`);
  return { transaction: result.bytes, topUp };
}

async function build(
  queries: Queries,
  wallet: string,
  task: AllowanceTask,
  context: RequestContext,
): Promise<Funded> {
  const holdingsOf = (coin: string): Promise<Holdings> =>
    fetchHoldings(queries.gateway, wallet, { ...needsToSpend([coin]), packages: [] }, context);
  if (task.kind === 'revoke') return { transaction: revokeAllowances(wallet, task.allowances), topUp: 0n };
  if (task.kind === 'top-up') {
    const funded = topUpBalance(wallet, task.wanted, await holdingsOf(task.wanted.coin));
    if (funded.topUp > 0n) return funded;
    throw new InputError(
      'There is nothing to move: the address balance holds enough, or the wallet has no more of that coin.',
    );
  }
  for (const digest of task.precedents) {
    if (paysItsSender(await fetchPrecedent(queries, digest, context)))
      throw new InputError(
        'An allowance cannot carry this chore: its contract pays whoever sends the transaction, which would be the agent.',
      );
  }
  return createAllowance({ wallet, ...task }, await holdingsOf(task.limits.coin));
}
