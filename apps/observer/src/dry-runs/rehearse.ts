import { type CoinAmount, describeAction, sameAction } from '@shadowright/core';
import type { Rehearsal } from '@shadowright/shared';
import {
  asSentBy,
  balancesOf,
  explainFailure,
  knownName,
  needsOf,
  type RebuildRequest,
  type Rebuilt,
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
  // Version 0.1 kept answers that could lack object types, under another key.
  const precedent = await cache.remember(`${context.wallet} precedent ${digest}`, async () => {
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
  // A spender's round that the owner approved is the owner's precedent too.
  const precedent = asSentBy(asked.wallet, await fetchPrecedent(queries, asked.precedent, context));
  const request = { ...asked, precedent };
  const holdings = await fetchHoldings(queries.gateway, asked.wallet, needsOf(request), context);
  const rebuildFor = (output?: CoinAmount[]): Rebuilt =>
    asked.allowance
      ? rebuildForSpender({ ...request, output }, holdings, asked.allowance)
      : rebuild({ ...request, output }, holdings);
  const rebuilt = rebuildFor();
  if ('outcome' in rebuilt) return rebuilt;

  // Equal transactions are simulated once, so only one with a minimum output costs more than one request.
  const results = new Map<string, SimulationResult>();
  const simulate = async (candidate: Rebuilt, attempt: number): Promise<SimulationResult> => {
    const tx = 'attempts' in candidate ? candidate.attempts[attempt] : undefined;
    const key = JSON.stringify(tx);
    const result = results.get(key) ?? (await runSimulation(queries, tx, context));
    results.set(key, result);
    return result;
  };

  let result: SimulationResult = { failure: 'There is nothing to simulate.' };
  for (const attempt of rebuilt.attempts.keys()) {
    result = await simulate(rebuilt, attempt);
    // The price may have fallen below the owner's minimum. A run without one shows what the output is now.
    if ('failure' in result) result = await simulate(rebuildFor([]), attempt);
    if ('failure' in result) continue;
    const { received } = balancesOf(asSentBy(asked.wallet, result.execution));
    result = await simulate(rebuildFor(received), attempt);
    break;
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
