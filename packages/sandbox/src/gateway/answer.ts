import { DAY, describeIssues } from '@shadowright/core';
import { type ExecutionResult, execute, type GraphQLFieldResolver } from 'graphql';
import { z } from 'zod';
import type { Chain } from '../chain/chain.ts';
import { checkpointAt, timeOf } from '../chain/checkpoints.ts';
import { compile, suiSchema } from './documents.ts';
import { badInput, type Conditions, failure, type Request } from './request.ts';
import { root } from './root.ts';

const bodySchema = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

/** A field that the sandbox lacks is an error, so that a client never takes it for the chain's `null`. */
const resolveField: GraphQLFieldResolver<Record<string, unknown>, Request> = (
  source,
  args,
  request,
  info,
) => {
  const value = source[info.fieldName];
  if (value === undefined) throw badInput(`The sandbox does not model ${info.parentType}.${info.fieldName}`);
  return typeof value === 'function' ? value.call(source, args, request) : value;
};

const refuse = (message: string): ExecutionResult => ({
  data: null,
  errors: [failure('GRAPHQL_VALIDATION_FAILED', message)],
});

export const TIMED_OUT: ExecutionResult = {
  data: null,
  errors: [failure('REQUEST_TIMEOUT', 'Query timed out')],
};

/** Answers the body of one GraphQL request. */
export async function answer(text: string, chain: Chain, conditions: Conditions): Promise<ExecutionResult> {
  const body = readBody(text);
  if (typeof body === 'string') return { data: null, errors: [badInput(`Invalid request: ${body}`)] };
  const { query, variables, operationName } = body;
  const { limits } = conditions;
  const tooLarge = refuse.bind(null, `Query part too large: the limit is ${limits.requestBytes} bytes`);
  if (query.length > limits.requestBytes) return tooLarge();
  const compiled = compile(query);
  if (Array.isArray(compiled)) return { data: null, errors: compiled };

  const carried = compiled.transactionVariables.map((name) => JSON.stringify(variables?.[name] ?? ''));
  const transactionBytes = Buffer.byteLength(carried.join(''));
  if (Buffer.byteLength(text) - transactionBytes > limits.requestBytes) return tooLarge();
  if (transactionBytes > limits.transactionBytes)
    return refuse(`Transaction payload too large: the limit is ${limits.transactionBytes} bytes`);
  if (compiled.fields > limits.fields) return refuse(`Query has over ${limits.fields} nodes`);
  if (compiled.depth > limits.depth) return refuse(`Query nesting is over ${limits.depth}`);

  const head = chain.head() - (conditions.lagCheckpoints ?? 0);
  if (conditions.keptDays)
    conditions.floor = Math.max(conditions.floor, checkpointAt(timeOf(head) - conditions.keptDays * DAY));
  const request: Request = { chain, conditions, head, richQueries: 0, wholeTransactions: 0 };
  const result = await execute({
    schema: suiSchema(),
    document: compiled.document,
    rootValue: root,
    contextValue: request,
    variableValues: variables,
    operationName,
    fieldResolver: resolveField,
  });
  return request.wholeTransactions > limits.transactionsInTime ? TIMED_OUT : result;
}

function readBody(text: string): z.infer<typeof bodySchema> | string {
  try {
    const body = bodySchema.safeParse(JSON.parse(text));
    return body.data ?? describeIssues(body.error as z.ZodError);
  } catch {
    return 'the body is not JSON';
  }
}
