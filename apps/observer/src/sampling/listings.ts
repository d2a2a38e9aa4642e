import { addressSchema, InputError } from '@shadowright/core';
import type { EventPage, HistoryPage } from '@shadowright/shared';
import { classify, lacksObjectTypes, readTransaction } from '@shadowright/sui';
import { z } from 'zod';
import type { Transactions } from '../queries/transactions.ts';
import type { Listing } from './lister.ts';

const PAGE_INFO = 'pageInfo { hasPreviousPage startCursor }';
const pageInfo = z.object({ hasPreviousPage: z.boolean(), startCursor: z.string().nullish() });

const eventSchema = z.object({
  /** Null for an event of the system's own. */
  sender: z.object({ address: addressSchema }).nullable(),
  transaction: z.object({ effects: z.object({ checkpoint: z.object({ sequenceNumber: z.int() }) }) }),
});

export const SENDERS: Listing<EventPage> = {
  field: 'events',
  fragment: () => `fragment Page on EventConnection {
    pageInfo { hasPreviousPage }
    nodes { sender { address } transaction { effects { checkpoint { sequenceNumber } } } }
  }`,
  schema: z.object({ pageInfo, nodes: z.array(eventSchema) }).transform(({ pageInfo, nodes }) => ({
    senders: nodes.flatMap(({ sender }) => sender?.address ?? []),
    oldest: nodes[0]?.transaction.effects.checkpoint.sequenceNumber ?? null,
    hasMore: pageInfo.hasPreviousPage,
  })),
};

const timedSchema = z.looseObject({
  effects: z.looseObject({ timestamp: z.iso.datetime({ offset: true }) }),
});

function historySchema(stepsOf: (json: unknown) => HistoryPage['steps']): z.ZodType<HistoryPage> {
  return z.object({ pageInfo, nodes: z.array(timedSchema) }).transform(({ pageInfo, nodes }) => ({
    times: nodes.map(({ effects }) => Date.parse(effects.timestamp)),
    steps: nodes.flatMap(stepsOf),
    earlier: (pageInfo.hasPreviousPage && pageInfo.startCursor) || null,
  }));
}

export const TIMES: Listing<HistoryPage> = {
  field: 'transactions',
  fragment: () => `fragment Page on TransactionConnection { ${PAGE_INFO} nodes { effects { timestamp } } }`,
  schema: historySchema(() => []),
};

export function decisionsThrough(transactions: Transactions): Listing<HistoryPage> {
  // On a gateway that leaves out object types, the page fails, and is asked for again with their second source.
  const isWhole = (page: unknown): boolean => {
    const nodes = z.object({ nodes: z.array(timedSchema) }).safeParse(page).data?.nodes ?? [];
    const lacks = nodes.some(
      (json) =>
        !('objectChanges' in json.effects) && orNothing(() => lacksObjectTypes(readTransaction(json))),
    );
    transactions.needsObjectChanges ||= lacks;
    return !lacks;
  };
  return {
    field: 'transactions',
    fragment: () =>
      `fragment Page on TransactionConnection { ${PAGE_INFO} nodes { ...Tx } } ${transactions.fragment}`,
    schema: z.unknown().refine(isWhole, 'the object types are missing').pipe(historySchema(decisionIn)),
  };
}

/**
 * Classifies from the page alone, with no request for a package's original id or for further events.
 * Nothing is stored as a decision, and a verdict rests on many transactions, so one that cannot be read is left out.
 */
function decisionIn(json: unknown): HistoryPage['steps'] {
  const transaction = orNothing(() => readTransaction(json));
  const verdict = transaction && orNothing(() => classify(transaction));
  return verdict && 'activity' in verdict ? [{ at: transaction.at, action: verdict.activity.action }] : [];
}

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
