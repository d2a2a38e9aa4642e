import { addressSchema, digestSchema } from '@shadowright/core';
import { z } from 'zod';
import type { Gateway } from '../../gateway/gateway.ts';
import { MAX_PAGE, operation } from '../../gateway/operation.ts';
import type { Listed } from '../../source/source.ts';

export interface Sampled extends Listed {
  sender: string;
}

const nodeSchema = z.object({
  digest: digestSchema,
  /** Null for the system's own transactions. */
  sender: z.object({ address: addressSchema }).nullable(),
  effects: z.object({ status: z.string(), checkpoint: z.object({ sequenceNumber: z.int() }) }),
});

const LATEST = operation(
  `query Latest($filter: TransactionFilter!) {
    transactions(filter: $filter, last: ${MAX_PAGE}) {
      nodes { digest sender { address } effects { status checkpoint { sequenceNumber } } }
    }
  }`,
  z.object({ transactions: z.object({ nodes: z.array(nodeSchema) }) }),
);

/** The latest successful transaction of each of the chain's latest senders. Trials use these, and no watched wallet. */
export async function sampleLatest(gateway: Gateway): Promise<Sampled[]> {
  const variables = (): Record<string, unknown> => ({ filter: { afterCheckpoint: gateway.bound() } });
  const { transactions } = await gateway.query(LATEST, variables, { purpose: 'read' });
  const bySender = new Map<string, Sampled>();
  for (const { digest, sender, effects } of transactions.nodes) {
    if (!sender || BigInt(sender.address) === 0n || effects.status !== 'SUCCESS') continue;
    bySender.set(sender.address, {
      digest,
      sender: sender.address,
      checkpoint: effects.checkpoint.sequenceNumber,
    });
  }
  return [...bySender.values()];
}
