import { createSecretKey, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, type SealKeys, type SigningKey, signingKeyFromSeed } from '@shadowright/core';
import { readTextFile } from './settings.ts';

/** Secrets in a folder, one file each, made on first use. Replicas that share the folder agree on them. */
export class Keyring {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** 32 random bytes, in hex. */
  secret(name: string): string {
    const path = join(this.#folder, name);
    if (!existsSync(path)) this.#generate(path);
    const secret = readTextFile(path).trim();
    if (!/^[0-9a-f]{64}$/i.test(secret)) throw new InputError(`${path} should hold 64 hex digits.`);
    return secret;
  }

  signingKey(name: string): SigningKey {
    return signingKeyFromSeed(Buffer.from(this.secret(name), 'hex'));
  }

  sealKeys(): SealKeys {
    return {
      signing: this.signingKey('seal-signing'),
      secret: createSecretKey(this.secret('seal-secret'), 'hex'),
    };
  }

  /** Linking is atomic and never overwrites, so of two racing replicas one wins and neither reads half a key. */
  #generate(path: string): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const draft = `${path}.${randomUUID()}`;
    writeFileSync(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
}

export const OWNER_TOKEN = 'owner-token';
