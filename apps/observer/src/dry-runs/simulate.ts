import { messageOf } from '@shadowright/core';
import type { Simulation } from '@shadowright/shared';
import {
  asSentBy,
  explainFailure,
  lacksObjectTypes,
  readSimulation,
  readUnsigned,
  SIMULATION_FIELDS,
  type SimulationResult,
  withShortestExpiry,
} from '@shadowright/sui';
import { z } from 'zod';
import { HEAD, headSchema, MAX_PAGE, operation, PAGE_INFO } from '../gateway/operation.ts';
import { allNodes, type Page } from '../gateway/pages.ts';
import { CHANGE_PAGE, EVENT_PAGE, rawPageSchema } from '../queries/missing-parts.ts';
import type { Queries } from '../queries/queries.ts';
import { QueryError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import { stateFor, validatorsRefusal } from './validator-checks.ts';

/** More to ask in the same request, which costs nothing more. */
interface Beside {
  declarations: string;
  fields: string;
  variables: Record<string, unknown>;
}

const PAGES = { events: EVENT_PAGE, objectChanges: CHANGE_PAGE };
const EPOCH: Beside = { declarations: '', fields: `${HEAD} epoch { startTimestamp }`, variables: {} };

const epochSchema = z
  .object({ checkpoint: headSchema, epoch: z.object({ startTimestamp: z.iso.datetime({ offset: true }) }) })
  .transform(({ checkpoint, epoch }) => ({
    epoch: checkpoint.epoch,
    elapsedMs: checkpoint.at - Date.parse(epoch.startTimestamp),
  }));

const answerSchema = z.looseObject({
  simulateTransaction: z.object({
    effects: z.looseObject({ events: rawPageSchema.nullish(), objectChanges: rawPageSchema.nullish() }),
  }),
});

/** Has the node resolve a transaction, select its gas and run it. The bytes that it gives expire on chain. */
export async function runSimulation(
  queries: Queries,
  tx: unknown,
  context: RequestContext,
): Promise<SimulationResult> {
  const { result, state } = await simulate(queries, { tx, selectGas: true }, EPOCH, context);
  if ('failure' in result) return result;
  const { data: now } = epochSchema.safeParse(state);
  if (!now) throw new QueryError('The gateway left out the current epoch.');
  const bytes = withShortestExpiry(result.bytes, now);
  return { bytes, execution: { ...result.execution, ...readUnsigned(bytes) } };
}

/** A problem that the node finds before running the transaction is a failure too. `state` answers `beside`. */
async function simulate(
  { gateway, transactions }: Pick<Queries, 'gateway' | 'transactions'>,
  variables: { tx: unknown; selectGas: boolean },
  beside: Beside,
  context: RequestContext,
): Promise<{ result: SimulationResult; state?: unknown }> {
  const ask = (selection: string, more: Beside): Promise<z.infer<typeof answerSchema>> => {
    const text = `query Simulate($tx: JSON!, $selectGas: Boolean ${more.declarations}) {
      simulateTransaction(transaction: $tx, checksEnabled: true, doGasSelection: $selectGas) { ${selection} } ${more.fields}
    }`;
    return gateway.query(operation(text, answerSchema), { ...variables, ...more.variables }, context);
  };
  const pagesOf =
    (part: keyof typeof PAGES) =>
    async (after: string | null): Promise<Page<unknown>> => {
      const selection = `effects { ${part}(first: ${MAX_PAGE}, after: $after) { ${PAGES[part]} } }`;
      const { effects } = (
        await ask(selection, { declarations: '$after: String', fields: '', variables: { after } })
      ).simulateTransaction;
      if (!effects[part]) throw new QueryError(`The gateway left out the rest of the simulation's ${part}.`);
      return effects[part];
    };

  try {
    // Objects that a run creates are named after its nonce, so their types must come from that same run.
    const changes = transactions.needsObjectChanges
      ? `objectChanges(first: ${MAX_PAGE}) { ${CHANGE_PAGE} }`
      : '';
    const { simulateTransaction, ...state } = await ask(
      `${SIMULATION_FIELDS} effects { events(first: ${MAX_PAGE}) { ${PAGE_INFO} } ${changes} }`,
      beside,
    );
    const { effects } = simulateTransaction;
    const whole = async (part: keyof typeof PAGES) =>
      effects[part] && { nodes: await allNodes(pagesOf(part), effects[part]) };
    const result = readAnswer({
      effects: { ...effects, events: await whole('events'), objectChanges: await whole('objectChanges') },
    });
    if ('failure' in result || !lacksObjectTypes(result.execution)) return { result, state };
    if (changes) throw new QueryError("The gateway does not give the simulation's object types.");
  } catch (error) {
    if (error instanceof QueryError && error.code === 'BAD_USER_INPUT')
      return { result: { failure: error.message } };
    throw error;
  }
  transactions.needsObjectChanges = true;
  return simulate({ gateway, transactions }, variables, beside, context);
}

/** An answer that cannot be read is the gateway's fault, and no verdict on the transaction. */
function readAnswer(json: unknown): SimulationResult {
  try {
    return readSimulation(json);
  } catch (error) {
    throw new QueryError(`The gateway's answer cannot be used: ${messageOf(error)}`);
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
  const unsigned = readUnsigned(bytes);
  // Gas selection would rewrite an empty payment, which is valid where the address balance pays.
  const { result, state } = await simulate(
    queries,
    { tx: { bcs: { value: bytes } }, selectGas: false },
    stateFor(unsigned),
    context,
  );
  if ('execution' in result) {
    if (result.execution.digest !== unsigned.digest)
      throw new QueryError('The gateway simulated other bytes than it was given.');
    const reason = await validatorsRefusal(queries.gateway, unsigned, state, context);
    if (reason) return { outcome: 'failed', reason };
  }
  return classifySimulation(queries, result, context.wallet);
}
