import { createSecretKey, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, type SealKeys, type SigningKey, signingKeyFromSeed } from '@shadowright/core';
import { makeFolder, unwritableFile } from './file-errors.ts';
import { readTextFile } from './text-file.ts';

/** The key file with the operator's token. Its name dates from before wallets' owners could sign in. */
export const OWNER_TOKEN = 'owner-token';
export const SEAL_KEYS = ['seal-signing', 'seal-secret'];

/** Holds an empty file for each permanent key that the folder has had. */
const MADE = '.made';

/** Tokens and passwords are replaced by deleting them. Stored data, or other people's trust, depends on every other key. */
export function isPermanentKey(name: string): boolean {
  return !/-(tokens?|password|routes)$|^nats-/.test(name);
}

/** Secrets in a folder, one file each, made on first use. Replicas that share the folder agree on them. */
export class Keyring {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** 32 random bytes, in hex. */
  secret(name: string): string {
    const path = join(this.folder, name);
    if (!this.has(name)) this.#generate(name);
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

  has(name: string): boolean {
    return existsSync(join(this.folder, name));
  }

  /** The keys in the folder. */
  names(): string[] {
    return namesIn(this.folder);
  }

  /** Throws if a permanent key was here and is gone. */
  refuseLostKeys(): void {
    const lost = namesIn(join(this.folder, MADE)).find((name) => !this.has(name));
    if (lost) throw this.missing(lost);
  }

  missing(name: string): InputError {
    return new InputError(
      `${join(this.folder, name)} is missing, and a new key cannot take its place. Put it back from a backup. ` +
        'To start afresh instead, use a new data folder.',
    );
  }

  /** Linking is atomic and never overwrites, so of two racing replicas one wins and neither reads half a key. */
  #generate(name: string): void {
    this.refuseLostKeys();
    const path = join(this.folder, name);
    const draft = `${path}.${randomUUID()}`;
    makeFolder(join(this.folder, MADE));
    try {
      writeFileSync(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true });
      linkSync(draft, path);
      for (const key of this.names().filter(isPermanentKey)) writeFileSync(join(this.folder, MADE, key), '');
    } catch (error) {
      if (!existsSync(path)) throw unwritableFile(path, error);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

function namesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isDirectory());
  return entries.map(({ name }) => name).filter((name) => /^[a-z][a-z0-9-]*$/.test(name));
}
