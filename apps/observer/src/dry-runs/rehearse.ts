import { type Action, describeAction, sameAction } from '@shadowright/core';
import type { Rehearsal } from '@shadowright/shared';
import {
  knownName,
  needsOf,
  type RebuildRequest,
  readTransaction,
  rebuild,
  type SimulationResult,
} from '@shadowright/sui';
import type { Queries } from '../queries/queries.ts';
import { orThrow } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import { fetchHoldings } from './holdings.ts';
import { classifySimulation, runSimulation } from './simulate.ts';

/** Rebuilds an action for the wallet as it is now, and simulates it with real gas selection. */
export async function rehearseAction(
  queries: Queries,
  asked: Omit<RebuildRequest, 'precedent'> & { precedent: string },
  context: RequestContext,
): Promise<Rehearsal> {
  const { cache, gateway, transactions } = queries;
  const precedent = await cache.remember(`transaction ${asked.precedent}`, async () => {
    const [json] = await transactions.fetch([asked.precedent], context);
    return (await transactions.complete(orThrow(json), context)).json;
  });
  const request = { ...asked, precedent: readTransaction(precedent) };
  const rebuilt = rebuild(request, await fetchHoldings(gateway, asked.wallet, needsOf(request), context));
  if ('outcome' in rebuilt) return rebuilt;

  let result: SimulationResult = { failure: 'There is nothing to simulate.' };
  for (const tx of rebuilt.attempts) {
    result = await runSimulation(queries, { tx, selectGas: true }, context);
    if ('execution' in result) break;
  }
  return rehearsalOf(queries, asked.action, result);
}

async function rehearsalOf(queries: Queries, action: Action, result: SimulationResult): Promise<Rehearsal> {
  if ('failure' in result) return { outcome: 'would-fail', reason: result.failure };
  const simulation = await classifySimulation(queries, result);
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
