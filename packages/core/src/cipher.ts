import { createCipheriv, createDecipheriv, type KeyObject, randomBytes } from 'node:crypto';
import { compress, decompress } from './compression.ts';
import { IntegrityError } from './errors.ts';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/**
 * AES-256-GCM. `context` is authenticated, so a ciphertext cannot be moved to another place.
 * The text is compressed first, since ciphertext cannot be.
 */
export function encrypt(key: KeyObject, context: string, json: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(context));
  return Buffer.concat([nonce, cipher.update(compress(json)), cipher.final(), cipher.getAuthTag()]).toString(
    'base64',
  );
}

export function decrypt(key: KeyObject, context: string, encrypted: string): string {
  const bytes = Buffer.from(encrypted, 'base64');
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, NONCE_BYTES))
      .setAAD(Buffer.from(context))
      .setAuthTag(bytes.subarray(-TAG_BYTES));
    const plain = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    decipher.final();
    return decompress(plain);
  } catch (cause) {
    throw new IntegrityError(
      'It was encrypted with another key, or altered. Do all services share KEYS_DIR?',
      {
        cause,
      },
    );
  }
}
