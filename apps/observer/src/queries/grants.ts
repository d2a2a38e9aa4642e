import { addressSchema, type GrantsOnChain } from '@shadowright/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { operation } from '../gateway/operation.ts';
import type { RequestContext } from '../source/purposes.ts';

const time = z.iso.datetime().transform(Date.parse);

// One request reads one checkpoint. In two, a transaction could land in between and seem only to have lost its inputs.
const GRANTS = operation(
  `query Grants($digests: [String!]!, $objects: [ObjectKey!]!) {
    checkpoint { timestamp epoch { epochId } }
    multiGetTransactionEffects(keys: $digests) { digest status timestamp }
    multiGetObjects(keys: $objects) { address version owner { __typename } }
  }`,
  z.object({
    checkpoint: z.object({ timestamp: time, epoch: z.object({ epochId: z.int() }) }),
    multiGetTransactionEffects: z.array(
      z.object({ digest: z.string(), status: z.string(), timestamp: time }).nullable(),
    ),
    multiGetObjects: z.array(
      z
        .object({ address: addressSchema, version: z.int(), owner: z.object({ __typename: z.string() }) })
        .nullable(),
    ),
  }),
);

export async function fetchGrants(
  gateway: Gateway,
  { digests, objects }: { digests: string[]; objects: string[] },
  context: RequestContext,
): Promise<GrantsOnChain> {
  const answer = await gateway.query(
    GRANTS,
    { digests, objects: objects.map((address) => ({ address })) },
    context,
  );
  const ran = answer.multiGetTransactionEffects.filter((effects) => effects !== null);
  const existing = answer.multiGetObjects.filter((object) => object !== null);
  return {
    chainTime: answer.checkpoint.timestamp,
    epoch: answer.checkpoint.epoch.epochId,
    ran: Object.fromEntries(
      ran.map(({ digest, status, timestamp }) => [
        digest,
        { succeeded: status === 'SUCCESS', at: timestamp },
      ]),
    ),
    objects: Object.fromEntries(
      existing.map(({ address, version, owner }) => [
        address,
        { version: `${version}`, isOwned: owner.__typename === 'AddressOwner' },
      ]),
    ),
  };
}
