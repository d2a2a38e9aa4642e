import { hash } from 'node:crypto';
import { parseSerializedSignature } from '@mysten/sui/cryptography';
import { publicKeyFromRawBytes, verifyPersonalMessageSignature } from '@mysten/sui/verify';
import { getZkLoginSignature, toZkLoginPublicIdentifier } from '@mysten/sui/zklogin';
import { syntheticKeypair } from './wallet.ts';

const ISSUER = 'https://accounts.sandbox.invalid';

export interface SyntheticZkLogin {
  toSuiAddress(): string;
  signPersonalMessage(message: Uint8Array): Promise<{ signature: string }>;
}

/** A zkLogin wallet whose signatures have Sui's format. Its proof is made up, so only the sandbox accepts it. */
export function syntheticZkLogin(name: string): SyntheticZkLogin {
  const ephemeral = syntheticKeypair(`${name}/ephemeral`);
  const addressSeed = numberFrom(`seed/${name}`);
  const key = toZkLoginPublicIdentifier(BigInt(addressSeed), ISSUER, { legacyAddress: false });
  const inputs = {
    proofPoints: { a: [proofOf(addressSeed, ephemeral.toSuiAddress())], b: [], c: [] },
    issBase64Details: { value: Buffer.from(`"iss":"${ISSUER}",`).toString('base64url'), indexMod4: 0 },
    headerBase64: '',
    addressSeed,
  };
  return {
    toSuiAddress: () => key.toSuiAddress(),
    async signPersonalMessage(message) {
      const { signature: userSignature } = await ephemeral.signPersonalMessage(message);
      return { signature: getZkLoginSignature({ inputs, maxEpoch: 0, userSignature }) };
    },
  };
}

/** As on Sui, the address must be the author's, and the proof must be for the key that signed the message. */
export async function isValidZkLogin(
  message: Uint8Array,
  signature: string,
  author: string,
): Promise<boolean> {
  const { zkLogin, publicKey } = parseSerializedSignature(signature) as Extract<
    ReturnType<typeof parseSerializedSignature>,
    { signatureScheme: 'ZkLogin' }
  >;
  const { inputs, userSignature } = zkLogin;
  const ephemeral = await verifyPersonalMessageSignature(
    message,
    Buffer.from(userSignature).toString('base64'),
  );
  return (
    publicKeyFromRawBytes('ZkLogin', publicKey).verifyAddress(author) &&
    inputs.proofPoints.a[0] === proofOf(inputs.addressSeed, ephemeral.toSuiAddress())
  );
}

function proofOf(addressSeed: string, ephemeral: string): string {
  return numberFrom(`proof/${addressSeed}/${ephemeral}`);
}

function numberFrom(text: string): string {
  return `${BigInt(`0x${hash('sha256', `shadowright sandbox/zklogin/${text}`).slice(2)}`)}`;
}
