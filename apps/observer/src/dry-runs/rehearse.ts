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
import type { Chain } from '../chain/chain.ts';
import type { Errand } from '../gateway/errand.ts';
import { orThrow } from '../gateway/reply.ts';
import { fetchHoldings } from './holdings.ts';
import { classifySimulation, runSimulation } from './simulate.ts';

/** Rebuilds an action for the wallet as it is now, and simulates it with real gas selection. */
export async function rehearseAction(
  chain: Chain,
  asked: Omit<RebuildRequest, 'precedent'> & { precedent: string },
  errand: Errand,
): Promise<Rehearsal> {
  const { cache, gateway, transactions } = chain;
  const precedent = await cache.remember(`transaction ${asked.precedent}`, async () => {
    const [json] = await transactions.fetch([asked.precedent], errand);
    return (await transactions.complete(orThrow(json), errand)).json;
  });
  const request = { ...asked, precedent: readTransaction(precedent) };
  const rebuilt = rebuild(request, await fetchHoldings(gateway, asked.wallet, needsOf(request), errand));
  if ('outcome' in rebuilt) return rebuilt;

  let result: SimulationResult = { failure: 'There is nothing to simulate.' };
  for (const tx of rebuilt.attempts) {
    result = await runSimulation(chain, { tx, selectGas: true }, errand);
    if ('execution' in result) break;
  }
  return rehearsalOf(chain, asked.action, result);
}

async function rehearsalOf(chain: Chain, action: Action, result: SimulationResult): Promise<Rehearsal> {
  if ('failure' in result) return { outcome: 'would-fail', reason: result.failure };
  const simulation = await classifySimulation(chain, result);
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
