import { describeAction, sameAction } from '@shadowright/core';
import type { Rehearsal } from '@shadowright/shared';
import {
  explainFailure,
  knownName,
  needsOf,
  type RebuildRequest,
  readTransaction,
  rebuild,
  rebuildForSpender,
  type SimulationResult,
  type SpenderOf,
  type SuiTransaction,
} from '@shadowright/sui';
import type { Queries } from '../queries/queries.ts';
import { orThrow } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import { fetchHoldings } from './holdings.ts';
import { classifySimulation, runSimulation } from './simulate.ts';

type Asked = Omit<RebuildRequest, 'precedent'> & { precedent: string; allowance?: SpenderOf | undefined };

export async function fetchPrecedent(
  { cache, transactions }: Queries,
  digest: string,
  context: RequestContext,
): Promise<SuiTransaction> {
  const precedent = await cache.remember(`transaction ${digest}`, async () => {
    const [json] = await transactions.fetch([digest], context);
    return (await transactions.complete(orThrow(json), context)).json;
  });
  return readTransaction(precedent);
}

/** Rebuilds an action for the wallet as it is now, or for its spender, and simulates it with real gas selection. */
export async function rehearseAction(
  queries: Queries,
  asked: Asked,
  context: RequestContext,
): Promise<Rehearsal> {
  const request = { ...asked, precedent: await fetchPrecedent(queries, asked.precedent, context) };
  const holdings = await fetchHoldings(queries.gateway, asked.wallet, needsOf(request), context);
  const rebuilt = asked.allowance
    ? rebuildForSpender(request, holdings, asked.allowance)
    : rebuild(request, holdings);
  if ('outcome' in rebuilt) return rebuilt;

  let result: SimulationResult = { failure: 'There is nothing to simulate.' };
  for (const tx of rebuilt.attempts) {
    result = await runSimulation(queries, { tx, selectGas: true }, context);
    if ('execution' in result) break;
  }
  return rehearsalOf(queries, asked, result);
}

async function rehearsalOf(
  queries: Queries,
  { action, wallet }: Asked,
  result: SimulationResult,
): Promise<Rehearsal> {
  if ('failure' in result) return { outcome: 'would-fail', reason: explainFailure(result.failure) };
  const simulation = await classifySimulation(queries, result, wallet);
  if (simulation.outcome !== 'succeeded')
    return { outcome: 'would-fail', reason: 'It would run, and move nothing.' };
  const { activity } = simulation;
  if (sameAction(activity.action, action))
    return { outcome: 'would-succeed', activity, transaction: result.bytes };
  const instead = describeAction(activity.action, knownName);
  return {
    outcome: 'owner-must-sign',
    reason: `Repeated now, the owner's transaction would ${instead} instead.`,
  };
}
