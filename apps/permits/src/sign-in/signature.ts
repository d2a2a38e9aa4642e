import { setImmediate } from 'node:timers/promises';
import { parseSerializedSignature } from '@mysten/sui/cryptography';
import { isValidPersonalMessageSignature, publicKeyFromRawBytes } from '@mysten/sui/verify';
import { UnavailableError } from '@shadowright/bus';
import { verifyZkLogin } from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Needs } from '../parts.ts';

/** Anyone can send signatures, and each takes milliseconds. One at a time, they leave room for other requests. */
const verifications = new PQueue({ concurrency: 1 });

export interface Signed {
  wallet: string;
  message: string;
  signature: string;
}

/** Whether the wallet signed this personal message. A zkLogin proof rests on keys that only the chain knows. */
export async function isSignedByWallet({ bus, log }: Needs<'bus' | 'log'>, signed: Signed): Promise<boolean> {
  const message = Buffer.from(signed.message);
  // The SDK throws on bytes that are no signature.
  const verdict = await verifications
    .add(() => setImmediate().then(() => verifyLocally(signed.wallet, message, signed.signature)))
    .catch(() => false);
  if (verdict !== 'ask-chain') return verdict;
  const answer = await bus
    .ask(verifyZkLogin, { ...signed, message: message.toString('base64') })
    .catch((error) => {
      // The cause is about the operator's gateway, and the caller may be anyone.
      log.warn({ err: error }, 'A zkLogin signature could not be verified.');
      throw new UnavailableError('A zkLogin signature needs the chain, which cannot be asked just now.');
    });
  return answer.valid;
}

async function verifyLocally(
  wallet: string,
  message: Uint8Array,
  signature: string,
): Promise<boolean | 'ask-chain'> {
  const parsed = parseSerializedSignature(signature);
  if (parsed.signatureScheme !== 'ZkLogin')
    return isValidPersonalMessageSignature(message, signature, { address: wallet });
  return publicKeyFromRawBytes('ZkLogin', parsed.publicKey).verifyAddress(wallet) && 'ask-chain';
}
