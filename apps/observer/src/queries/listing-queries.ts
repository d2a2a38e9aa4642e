import { digestSchema } from '@shadowright/core';
import { z } from 'zod';
import {
  compact,
  HEAD,
  headSchema,
  type Operation,
  operation,
  PAGE_INFO,
  pageInfoSchema,
} from '../gateway/operation.ts';
import type { Page } from '../gateway/pages.ts';
import { type Head, type Listed, POLL_PAGE } from '../source/source.ts';
import { rangeSchema } from './history-range.ts';

/** What the wallet sent, or else what used one of its allowances. */
export interface Filter {
  wallet: string;
  allowance?: string | undefined;
  after: number | null;
}

/** A page of whole transactions has their JSON too. */
export type Node = Listed & { json?: unknown };

/** What an answer says beside its pages. */
export interface Frame {
  checkpoint: Head;
  serviceConfig: number;
}

export type PageQuery = Operation<Frame & { transactions: Page<Node> }>;

const DIGESTS = `fragment D on TransactionConnection {
  ${PAGE_INFO} nodes { digest effects { checkpoint { sequenceNumber } } }
}`;

const nodeSchema = z.looseObject({
  digest: digestSchema,
  effects: z.looseObject({ checkpoint: z.looseObject({ sequenceNumber: z.int() }) }),
});

function listed({ digest, effects }: z.infer<typeof nodeSchema>): Listed {
  return { digest, checkpoint: effects.checkpoint.sequenceNumber };
}

export const digestPageSchema = z.object({
  pageInfo: pageInfoSchema,
  nodes: z.array(nodeSchema.transform(listed)),
});
const frame = { checkpoint: headSchema, serviceConfig: rangeSchema };
const digestsSchema = z.object({ ...frame, transactions: digestPageSchema });
const historySchema = z.object({
  ...frame,
  transactions: digestPageSchema.extend({
    nodes: z.array(nodeSchema.transform((json) => ({ ...listed(json), json }))),
  }),
});

export function digestsQuery(range: string): PageQuery {
  return operation(
    `query Digests($filter: TransactionFilter!, $after: String) {
      ${HEAD} ${range} transactions(filter: $filter, first: ${POLL_PAGE}, after: $after) { ...D }
    } ${DIGESTS}`,
    digestsSchema,
  );
}

/** `fragment` defines `Tx`. */
export function historyQuery(range: string, size: number, fragment: string): PageQuery {
  return operation(
    `query History($filter: TransactionFilter!, $after: String) {
      ${HEAD} ${range} transactions(filter: $filter, first: ${size}, after: $after) { ${PAGE_INFO} nodes { ...Tx } }
    } ${fragment}`,
    historySchema,
  );
}

/** Each listing's alias and variable is `w` and its number. */
export function pollQuery(range: string, listings: number): string {
  const names = Array.from({ length: listings }, (_, index) => `w${index}`);
  const variables = names.map((name) => `$${name}: TransactionFilter!`);
  const fields = names.map((name) => `${name}: transactions(filter: $${name}, first: ${POLL_PAGE}) { ...D }`);
  return compact(`query Poll(${variables}) { ${HEAD} ${range} ${fields.join(' ')} } ${DIGESTS}`);
}

export function toVariable({ wallet, allowance, after }: Filter): object {
  return {
    ...(allowance ? { affectedObject: allowance } : { sentAddress: wallet }),
    afterCheckpoint: after ?? undefined,
  };
}
