import { isValidSuiNSName, normalizeSuiNSName } from '@mysten/sui/utils';
import { addressSchema, InputError, plainText } from '@shadowright/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { operation } from '../gateway/operation.ts';
import type { AnswerCache } from './answer-cache.ts';

/** A name can be registered or pointed elsewhere at any time. */
const KEPT_MS = 300_000;

const NAME = operation(
  'query Name($name: String!) { address(name: $name) { address } }',
  z.object({ address: z.object({ address: addressSchema }).nullable() }),
);

/** The address that a SuiNS name points to; null if it has none, or has expired. */
export async function addressOfName(
  gateway: Gateway,
  cache: AnswerCache,
  spelling: string,
): Promise<string | null> {
  if (!isValidSuiNSName(spelling.trim())) {
    throw new InputError(
      `"${plainText(spelling.slice(0, 80))}" is not a SuiNS name, such as alice.sui or @alice.`,
    );
  }
  const name = normalizeSuiNSName(spelling.trim(), 'dot');
  const ask = async (): Promise<string | null> =>
    (await gateway.query(NAME, { name }, { purpose: 'name' })).address?.address ?? null;
  return cache.remember(`name ${name}`, ask, KEPT_MS);
}
