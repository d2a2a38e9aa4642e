import { addressSchema, amountSchema } from '@shadowright/core';
import type { Holdings, Needs } from '@shadowright/sui';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { inHalves, MAX_PAGE, operation } from '../gateway/operation.ts';
import type { RequestContext } from '../source/purposes.ts';

/** The field that answers one need, given the variable that holds its key. */
const FIELDS: Record<keyof Needs, (key: string, owner: string) => string> = {
  balances: (key, owner) =>
    `address(address: "${owner}") { balance(coinType: ${key}) { coinBalance addressBalance } }`,
  objects: (key, owner) =>
    `address(address: "${owner}") { objects(first: ${MAX_PAGE}, filter: { type: ${key} }) { nodes { address contents { json } } } }`,
  packages: (key) => `package(address: ${key}) { packageAt { address } }`,
};

const amount = amountSchema.nullish().transform((amount) => amount ?? 0n);
const objectSchema = z
  .object({ address: addressSchema, contents: z.object({ json: z.unknown() }).nullable() })
  .transform(({ address, contents }) => ({ id: address, json: contents?.json }));
const answerSchema = z.object({
  balance: z.object({ coinBalance: amount, addressBalance: amount }).nullish(),
  objects: z.object({ nodes: z.array(objectSchema) }).nullish(),
  packageAt: z.object({ address: addressSchema }).nullish(),
});
type Answer = z.infer<typeof answerSchema>;

interface Need {
  kind: keyof Needs;
  key: string;
}

/** The balances, objects and newest package versions that a rebuild needs, as a rule in one request. */
export async function fetchHoldings(
  gateway: Gateway,
  owner: string,
  needs: Needs,
  context: RequestContext,
): Promise<Holdings> {
  const all = (['balances', 'objects', 'packages'] as const).flatMap((kind) =>
    needs[kind].map((key) => ({ kind, key })),
  );
  const answers = all.length > 0 ? await inHalves(all, (batch) => ask(gateway, owner, batch, context)) : [];
  const byKey = <T>(pick: (answer: Answer) => T | null | undefined): Map<string, T> =>
    new Map(
      answers.flatMap(([key, answer]) => {
        const value = answer && pick(answer);
        return value ? [[key, value] as const] : [];
      }),
    );
  return {
    balances: byKey(({ balance }) => balance),
    objects: byKey(({ objects }) => objects?.nodes),
    packages: byKey(({ packageAt }) => packageAt?.address),
  };
}

async function ask(
  gateway: Gateway,
  owner: string,
  needs: readonly Need[],
  context: RequestContext,
): Promise<[key: string, answer: Answer | null][]> {
  const variables = needs.map(
    ({ kind }, index) => `$k${index}: ${kind === 'packages' ? 'SuiAddress' : 'String'}!`,
  );
  const fields = needs.map(({ kind }, index) => `k${index}: ${FIELDS[kind](`$k${index}`, owner)}`);
  const data = await gateway.query(
    operation(
      `query Holdings(${variables}) { ${fields.join(' ')} }`,
      z.record(z.string(), answerSchema.nullable()),
    ),
    Object.fromEntries(needs.map(({ key }, index) => [`k${index}`, key])),
    context,
  );
  return needs.map(({ key }, index) => [key, data[`k${index}`] ?? null]);
}
