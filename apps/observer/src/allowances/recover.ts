import { type Allowance, addressSchema } from '@shadowright/core';
import { ALLOWANCE_CAP, readAllowance } from '@shadowright/sui';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { MAX_PAGE, operation, PAGE_INFO, pageInfoSchema } from '../gateway/operation.ts';
import { allNodes } from '../gateway/pages.ts';
import type { RequestContext } from '../source/purposes.ts';

const capSchema = z.object({
  address: addressSchema,
  contents: z.object({ json: z.object({ allowance: addressSchema }) }),
});

const CAPS = operation(
  `query AllowanceCaps($wallet: SuiAddress!, $after: String) {
    address(address: $wallet) {
      objects(first: ${MAX_PAGE}, after: $after, filter: { type: "${ALLOWANCE_CAP}" }) {
        ${PAGE_INFO} nodes { address contents { json } }
      }
    }
  }`,
  z.object({
    address: z.object({ objects: z.object({ pageInfo: pageInfoSchema, nodes: z.array(capSchema) }) }),
  }),
);

const ALLOWANCE = operation(
  `query Allowance($id: SuiAddress!) {
    checkpoint { sequenceNumber }
    object(address: $id) { asMoveObject { contents { type { repr } json } } }
  }`,
  z.object({
    checkpoint: z.object({ sequenceNumber: z.int() }),
    object: z.object({ asMoveObject: z.object({ contents: z.unknown() }) }).nullable(),
  }),
);

/** The wallet's unrevoked allowances for chores, found by the caps that it holds. */
export async function fetchAllowances(
  gateway: Gateway,
  wallet: string,
  context: RequestContext,
): Promise<Allowance[]> {
  const capsAfter = async (after: string | null) =>
    (await gateway.query(CAPS, { wallet, after }, context)).address.objects;
  const found: Allowance[] = [];
  for (const { address: capId, contents } of await allNodes(capsAfter)) {
    const { object, checkpoint } = await gateway.query(ALLOWANCE, { id: contents.json.allowance }, context);
    const allowance = readAllowance(object?.asMoveObject.contents, capId, checkpoint.sequenceNumber);
    if (allowance) found.push(allowance);
  }
  return found;
}
