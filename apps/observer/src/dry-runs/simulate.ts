import { messageOf } from '@shadowright/core';
import type { Simulation } from '@shadowright/shared';
import {
  asSentBy,
  explainFailure,
  readSimulation,
  readUnsigned,
  SIMULATION_FIELDS,
  type SimulationResult,
} from '@shadowright/sui';
import { z } from 'zod';
import { MAX_PAGE, operation, PAGE_INFO } from '../gateway/operation.ts';
import { allNodes, type Page } from '../gateway/pages.ts';
import { EVENT_PAGE, rawPageSchema } from '../queries/missing-parts.ts';
import type { Queries } from '../queries/queries.ts';
import { QueryError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';

const simulating = (variables: string, selection: string) =>
  operation(
    `query Simulate($tx: JSON!, $selectGas: Boolean ${variables}) {
      simulateTransaction(transaction: $tx, checksEnabled: true, doGasSelection: $selectGas) { ${selection} }
    }`,
    z.object({
      simulateTransaction: z.object({ effects: z.looseObject({ events: rawPageSchema.nullish() }) }),
    }),
  );

const SIMULATE = simulating(
  '',
  `${SIMULATION_FIELDS} effects { events(first: ${MAX_PAGE}) { ${PAGE_INFO} } }`,
);
const MORE_EVENTS = simulating(
  '$after: String',
  `effects { events(first: ${MAX_PAGE}, after: $after) { ${EVENT_PAGE} } }`,
);

/** What a transaction would do. A problem that the node finds before running it is a failure too. */
export async function runSimulation(
  { gateway }: Queries,
  variables: { tx: unknown; selectGas: boolean },
  context: RequestContext,
): Promise<SimulationResult> {
  const moreEvents = async (after: string | null): Promise<Page<unknown>> => {
    const { events } = (await gateway.query(MORE_EVENTS, { ...variables, after }, context))
      .simulateTransaction.effects;
    if (!events) throw new QueryError("The gateway left out the rest of the simulation's events.");
    return events;
  };
  try {
    const { effects } = (await gateway.query(SIMULATE, variables, context)).simulateTransaction;
    const events = effects.events && { nodes: await allNodes(moreEvents, effects.events) };
    return readAnswer({ effects: { ...effects, events } });
  } catch (error) {
    if (error instanceof QueryError && error.code === 'BAD_USER_INPUT') return { failure: error.message };
    throw error;
  }
}

/** An answer that cannot be read is the gateway's fault, and no verdict on the transaction. */
function readAnswer(json: unknown): SimulationResult {
  try {
    return readSimulation(json);
  } catch (error) {
    throw new QueryError(`The gateway's answer is ${messageOf(error)}`);
  }
}

export async function classifySimulation(
  { classifier }: Queries,
  result: SimulationResult,
  wallet = '',
): Promise<Simulation> {
  if ('failure' in result) return { outcome: 'failed', reason: explainFailure(result.failure) };
  const verdict = await classifier.classify(asSentBy(wallet, result.execution));
  return 'activity' in verdict
    ? { outcome: 'succeeded', activity: verdict.activity }
    : { outcome: 'no-decision', reason: verdict.skip };
}

/** Simulates exactly these unsigned bytes. Bytes that are no transaction are an `InputError`, and cost nothing. */
export async function simulateBytes(
  queries: Queries,
  bytes: string,
  context: RequestContext,
): Promise<Simulation> {
  const { digest, gasCoins } = readUnsigned(bytes);
  // Given neither a gas coin nor leave to select one, the node makes one up, and an empty wallet would pass.
  const result = await runSimulation(
    queries,
    { tx: { bcs: { value: bytes } }, selectGas: gasCoins.length === 0 },
    context,
  );
  if ('execution' in result && result.execution.digest !== digest) {
    return {
      outcome: 'failed',
      reason: 'The transaction cannot run as it stands: the node had to change its gas.',
    };
  }
  return classifySimulation(queries, result, context.wallet);
}
