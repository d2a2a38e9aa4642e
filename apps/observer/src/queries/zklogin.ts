import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { operation } from '../gateway/operation.ts';
import { QueryError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';

/** Newer servers also have `verifySignature`. This one is on both, and is what Sui's SDK asks. */
const VERIFY = operation(
  `query VerifyZkLogin($message: Base64!, $signature: Base64!, $wallet: SuiAddress!) {
    verifyZkLoginSignature(bytes: $message, signature: $signature, intentScope: PERSONAL_MESSAGE, author: $wallet) {
      success
    }
  }`,
  z.object({ verifyZkLoginSignature: z.object({ success: z.boolean().nullable() }).nullable() }),
);

/** Whether the chain accepts this zkLogin signature of a personal message as the wallet's. */
export async function isValidZkLogin(
  gateway: Gateway,
  signed: { wallet: string; message: string; signature: string },
  context: RequestContext,
): Promise<boolean> {
  try {
    return (await gateway.query(VERIFY, signed, context)).verifyZkLoginSignature?.success === true;
  } catch (error) {
    // The server reports a wrong signature as an error.
    if (error instanceof QueryError && error.code === 'BAD_USER_INPUT') return false;
    throw error;
  }
}
