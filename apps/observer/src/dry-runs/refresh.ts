import type { Rehearsal } from '@shadowright/shared';
import { readUnsigned, unresolve } from '@shadowright/sui';
import type { Queries } from '../queries/queries.ts';
import type { RequestContext } from '../source/purposes.ts';
import { classifySimulation, runSimulation } from './simulate.ts';

/** Has the node resolve a transaction's objects and select its gas again. */
export async function refreshTransaction(
  queries: Queries,
  bytes: string,
  context: RequestContext,
): Promise<Rehearsal> {
  const result = await runSimulation(queries, unresolve(readUnsigned(bytes)), context);
  if ('failure' in result) return { outcome: 'would-fail', reason: result.failure };
  const simulation = await classifySimulation(queries, result);
  if (simulation.outcome !== 'succeeded') return { outcome: 'would-fail', reason: simulation.reason };
  return { outcome: 'would-succeed', activity: simulation.activity, transaction: result.bytes };
}
