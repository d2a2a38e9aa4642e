import { parseSerializedSignature } from '@mysten/sui/cryptography';
import { MultiSigPublicKey } from '@mysten/sui/multisig';
import { isValidPersonalMessageSignature, publicKeyFromRawBytes } from '@mysten/sui/verify';

/**
 * Whether the wallet signed this personal message. A zkLogin proof, alone or in a multisig, rests on keys that only
 * the chain knows, so for one that claims to be the wallet's the answer is `ask-chain`.
 */
export async function verifyLocally(
  wallet: string,
  message: Uint8Array,
  signature: string,
): Promise<'valid' | 'invalid' | 'ask-chain'> {
  try {
    const parsed = parseSerializedSignature(signature);
    const zkLoginKey =
      parsed.signatureScheme === 'MultiSig'
        ? parsed.multisig.sigs.some((part) => 'ZkLogin' in part) &&
          new MultiSigPublicKey(parsed.multisig.multisig_pk)
        : parsed.signatureScheme === 'ZkLogin' && publicKeyFromRawBytes('ZkLogin', parsed.publicKey);
    if (zkLoginKey) return zkLoginKey.verifyAddress(wallet) ? 'ask-chain' : 'invalid';
    return (await isValidPersonalMessageSignature(message, signature, { address: wallet }))
      ? 'valid'
      : 'invalid';
  } catch {
    // The SDK throws on bytes that are no signature.
    return 'invalid';
  }
}
