import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { MAX_PAGE, type Operation, operation, PAGE_INFO, pageInfoSchema } from '../gateway/operation.ts';
import { allNodes, type Page } from '../gateway/pages.ts';
import { QueryError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';

export const EVENT_PAGE = `${PAGE_INFO} nodes { contents { type { repr } json } }`;
const TYPE = 'asMoveObject { contents { type { repr } } }';
export const CHANGE_PAGE = `${PAGE_INFO} nodes { address inputState { ${TYPE} } outputState { ${TYPE} } }`;

export const rawPageSchema = z.object({ pageInfo: pageInfoSchema, nodes: z.array(z.unknown()) });

/** A transaction's JSON, as far as this file needs to know it. */
interface Node {
  digest: string;
  effects?: { events?: Page<unknown> | null; objectChanges?: Page<unknown> | null } | null;
}

type PartQuery = Operation<{ transactionEffects: { part: Page<unknown> } | null }>;

function partQuery(field: string, selection: string): PartQuery {
  return operation(
    `query Part($digest: String!, $after: String) {
      transactionEffects(digest: $digest) { part: ${field}(first: ${MAX_PAGE}, after: $after) { ${selection} } }
    }`,
    z.object({ transactionEffects: z.object({ part: rawPageSchema }).nullable() }),
  );
}

const EVENTS = partQuery('events', EVENT_PAGE);
const OBJECT_CHANGES = partQuery('objectChanges', CHANGE_PAGE);

/** A transaction comes with its first 50 events only. */
export async function withAllEvents(
  gateway: Gateway,
  json: unknown,
  context: RequestContext,
): Promise<unknown> {
  const node = json as Node;
  const first = node.effects?.events;
  if (!first?.pageInfo?.hasNextPage) return json;
  const nodes = await allNodes(pagesOf(gateway, EVENTS, node.digest, context), first);
  return { ...node, effects: { ...node.effects, events: { nodes } } };
}

/** Object types come from an index that a gateway may lack. This is their second source. */
export async function withObjectTypes(
  gateway: Gateway,
  json: unknown,
  context: RequestContext,
): Promise<unknown> {
  const node = json as Node;
  const nodes = await allNodes(
    pagesOf(gateway, OBJECT_CHANGES, node.digest, context),
    node.effects?.objectChanges ?? undefined,
  );
  return { ...node, effects: { ...node.effects, objectChanges: { nodes } } };
}

function pagesOf(
  gateway: Gateway,
  query: PartQuery,
  digest: string,
  context: RequestContext,
): (after: string | null) => Promise<Page<unknown>> {
  return async (after) => {
    const { transactionEffects } = await gateway.query(query, { digest, after }, context);
    if (!transactionEffects)
      throw new QueryError(`The gateway does not have the rest of transaction ${digest}.`);
    return transactionEffects.part;
  };
}
