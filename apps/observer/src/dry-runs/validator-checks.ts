import { amountSchema, SUI } from '@shadowright/core';
import type { Unsigned } from '@shadowright/sui';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { inHalves, operation } from '../gateway/operation.ts';
import { QueryError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';

/** As many objects as fit in a request beside a simulation. */
const OBJECTS_ALONG = 40;

const versionsSchema = z.array(z.object({ version: z.int() }).nullable());
const VERSIONS = 'multiGetObjects(keys: $objects) { version }';
const MORE_VERSIONS = operation(
  `query Versions($objects: [ObjectKey!]!) { ${VERSIONS} }`,
  z.object({ multiGetObjects: versionsSchema }),
);

const stateSchema = z.object({
  multiGetObjects: versionsSchema,
  payer: z.object({ balance: z.object({ addressBalance: amountSchema.nullable() }).nullable() }).nullable(),
});

function ownedRefs({ landing }: Unsigned): { address: string; version: number }[] {
  return [...landing.gasCoins, ...landing.objects].map((ref) => {
    const [address = '', version] = ref.split('@');
    return { address, version: Number(version) };
  });
}

function keysOf(refs: readonly { address: string }[]): { address: string }[] {
  return refs.map(({ address }) => ({ address }));
}

/** What to ask beside the simulation of these bytes, for `validatorsRefusal`. */
export function stateFor(unsigned: Unsigned): {
  declarations: string;
  fields: string;
  variables: Record<string, unknown>;
} {
  return {
    declarations: '$objects: [ObjectKey!]!, $payer: SuiAddress!',
    fields: `${VERSIONS} payer: address(address: $payer) { balance(coinType: "${SUI}") { addressBalance } }`,
    variables: { objects: keysOf(ownedRefs(unsigned).slice(0, OBJECTS_ALONG)), payer: unsigned.gasOwner },
  };
}

/**
 * Why validators would refuse bytes whose simulation succeeded, if they would. A node simulates owned objects at
 * any version that it still has, and makes up a gas coin where the bytes name none.
 */
export async function validatorsRefusal(
  gateway: Gateway,
  unsigned: Unsigned,
  state: unknown,
  context: RequestContext,
): Promise<string | undefined> {
  const { data } = stateSchema.safeParse(state);
  if (!data) throw new QueryError("The gateway left out the state of the transaction's objects.");
  const { gasCoins, gasOwner, gasBudget, chain, landing } = unsigned;
  if (gasCoins.length === 0 && chain === null && landing.objects.length === 0)
    return 'The transaction names no gas coin, and has no expiry that would let an address balance pay.';
  if (gasCoins.length === 0 && (data.payer?.balance?.addressBalance ?? 0n) < gasBudget)
    return `The transaction names no gas coin, and the address balance of ${gasOwner} does not cover its gas budget.`;

  const refs = ownedRefs(unsigned);
  const ask = async (batch: readonly { address: string }[]) =>
    (await gateway.query(MORE_VERSIONS, { objects: keysOf(batch) }, context)).multiGetObjects;
  const rest = refs.length > OBJECTS_ALONG ? await inHalves(refs.slice(OBJECTS_ALONG), ask) : [];
  const current = [...data.multiGetObjects, ...rest];
  for (const [index, { address, version }] of refs.entries()) {
    const now = current[index]?.version;
    if (now === version) continue;
    if (now !== undefined && now < version)
      throw new QueryError(`The gateway has not caught up with object ${address}.`);
    return `Object ${address} has been used since the transaction was built, so it can never run. Build it again.`;
  }
  return undefined;
}
