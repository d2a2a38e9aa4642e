import type { KeyObject } from 'node:crypto';
import { z } from 'zod';
import { decrypt, encrypt } from './cipher.ts';
import { IntegrityError } from './errors.ts';
import { canonicalJson, sha256 } from './json.ts';
import { type Prediction, predictionSchema } from './prediction.ts';
import { predictorIdSchema } from './predictor.ts';
import { addressSchema, hashSchema, networkSchema, seqSchema, timeSchema } from './primitives.ts';
import { isSignedBy, type SigningKey, signText } from './signing-key.ts';

/** What a commitment is bound to, so that it cannot be reused for another wallet, turn or history. */
export const bindingSchema = z.object({
  network: networkSchema,
  wallet: addressSchema,
  seq: seqSchema,
  /** The hash of memory `seq - 1`. */
  previous: hashSchema.nullable(),
  predictor: predictorIdSchema,
});
export type Binding = z.infer<typeof bindingSchema>;

const signedCommitment = {
  commitment: hashSchema,
  /** The service's own word. */
  sealedAt: timeSchema,
  publicKey: z.string(),
  signature: z.string(),
};

export const sealSchema = bindingSchema.extend({ ...signedCommitment, encrypted: z.string() });
export type Seal = z.infer<typeof sealSchema>;

const contentSchema = z.object({ salt: z.string(), prediction: predictionSchema });

/** A seal as a memory keeps it: with its content in the open, so that anyone can check it. */
export const openedSealSchema = contentSchema.extend(signedCommitment);
export type OpenedSeal = z.infer<typeof openedSealSchema>;

const compiledContent = z.compile(contentSchema);

export interface SealKeys {
  signing: SigningKey;
  secret: KeyObject;
}

function commit(
  { network, wallet, seq, previous, predictor }: Binding,
  salt: string,
  prediction: Prediction,
) {
  const { name, version } = predictor;
  return sha256(
    canonicalJson({ network, wallet, seq, previous, predictor: { name, version }, salt, prediction }),
  );
}

function statement(commitment: string, sealedAt: number): string {
  return `shadowright-seal/1 ${commitment} ${sealedAt}`;
}

export function sealPrediction(
  binding: Binding,
  content: { prediction: Prediction; salt: string; sealedAt: number },
  keys: SealKeys,
): Seal {
  const { prediction, salt, sealedAt } = content;
  const commitment = commit(binding, salt, prediction);
  const signature = signText(keys.signing, statement(commitment, sealedAt));
  const signed = { commitment, sealedAt, publicKey: keys.signing.publicKey, signature };
  return {
    ...binding,
    ...signed,
    encrypted: encrypt(keys.secret, envelope(signed), JSON.stringify({ salt, prediction })),
  };
}

function envelope({
  commitment,
  sealedAt,
  signature,
}: Pick<Seal, 'commitment' | 'sealedAt' | 'signature'>): string {
  return `${statement(commitment, sealedAt)} ${signature}`;
}

function checkCommitment(binding: Binding, { salt, prediction, commitment }: OpenedSeal): void {
  if (commit(binding, salt, prediction) !== commitment) {
    throw new IntegrityError(`Seal ${binding.seq} does not match its commitment.`);
  }
}

/** Throws unless the content is what was committed to, for this binding, by the holder of `opened.publicKey`. */
export function verifySeal(binding: Binding, opened: OpenedSeal): void {
  checkCommitment(binding, opened);
  if (!isSignedBy(opened.publicKey, statement(opened.commitment, opened.sealedAt), opened.signature)) {
    throw new IntegrityError(`Seal ${binding.seq} has a bad signature.`);
  }
}

/**
 * Opens a seal that this installation made. The encryption authenticates the time and the signature, and whoever holds
 * its key can also sign, so verifying the signature here would prove nothing more. That is for outsiders.
 */
export function openSeal(seal: Seal, keys: SealKeys): OpenedSeal {
  const { commitment, sealedAt, publicKey, signature } = seal;
  if (publicKey !== keys.signing.publicKey) {
    throw new IntegrityError(`Seal ${seal.seq} is signed with another key. Do all services share KEYS_DIR?`);
  }
  const content = compiledContent.parse(JSON.parse(decrypt(keys.secret, envelope(seal), seal.encrypted)));
  const opened = { ...content, commitment, sealedAt, publicKey, signature };
  checkCommitment(seal, opened);
  return opened;
}
