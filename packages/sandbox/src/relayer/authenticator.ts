import type { IncomingHttpHeaders } from 'node:http';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { verifyPersonalMessageSignature } from '@mysten/sui/verify';
import { isSignedBy, sha256 } from '@shadowright/core';
import { z } from 'zod';
import type { Account } from './account.ts';
import type { Conditions } from './options.ts';
import { Refusal } from './refusal.ts';

const MAX_SKEW_SECONDS = 300;
const NONCE_LIFE_MS = 900_000;
const SESSION_MARGIN_MS = 10_000;

const signedHeadersSchema = z.object({
  'x-public-key': z.string(),
  'x-signature': z.hex().length(128),
  'x-timestamp': z.string().regex(/^\d+$/),
  'x-nonce': z.uuid(),
  'x-account-id': z.string(),
});

const sessionSchema = z.object({
  address: z.string(),
  packageId: z.string(),
  creationTimeMs: z.int(),
  ttlMin: z.int().min(1).max(30),
  personalMessageSignature: z.string(),
  sessionKey: z.string(),
});

/** Checks signatures, timestamps, nonces and Seal sessions. */
export class Authenticator {
  readonly #account: Account;
  readonly #conditions: Conditions;
  readonly #nonces = new Map<string, number>();
  #verified: { header: string; endsAt: number } | undefined;

  constructor(account: Account, conditions: Conditions) {
    this.#account = account;
    this.#conditions = conditions;
  }

  now(): number {
    return this.#conditions.clock.now() + this.#conditions.faults.clockSkewMs;
  }

  checkSignature(method: string, path: string, body: string, headers: IncomingHttpHeaders): void {
    const { faults } = this.#conditions;
    if (faults.outage) {
      const why = { 'x-auth-error': 'AUTH_UPSTREAM_UNAVAILABLE', 'retry-after': '5' };
      throw new Refusal(503, 'upstream unavailable', why);
    }
    if (!headers['x-nonce']) throw new Refusal(426);
    const signed = signedHeadersSchema.safeParse(headers).data;
    if (!signed) throw new Refusal(401);
    const { 'x-timestamp': timestamp, 'x-nonce': nonce, 'x-account-id': accountId } = signed;
    if (Math.abs(Math.floor(this.now() / 1000) - Number(timestamp)) > MAX_SKEW_SECONDS) {
      throw new Refusal(401, '', { 'x-auth-error': 'ERR_TIMESTAMP_OUT_OF_BOUNDS' });
    }
    const message = [timestamp, method, path, sha256(body), nonce, accountId].join('.');
    const isDelegate = signed['x-public-key'] === this.#account.publicKey && accountId === this.#account.id;
    const isSigned = isSignedBy(base64url(signed['x-public-key']), message, base64url(signed['x-signature']));
    if (!isDelegate || !isSigned || faults.retiredAccount) throw new Refusal(401);
    this.#useNonce(nonce);
  }

  async checkSession(headers: IncomingHttpHeaders): Promise<void> {
    const header = String(headers['x-seal-session']);
    const session = this.#verified?.header === header ? this.#verified : await this.#verify(header);
    this.#verified = session;
    if (this.now() > session.endsAt) throw new Refusal(401, { error: 'expired', code: 'SESSION_EXPIRED' });
  }

  async #verify(header: string): Promise<{ header: string; endsAt: number }> {
    try {
      const session = sessionSchema.parse(JSON.parse(Buffer.from(header, 'base64').toString()));
      const { creationTimeMs, ttlMin } = session;
      const from = new Date(creationTimeMs).toISOString().slice(0, 19).replace('T', ' ');
      const key = Ed25519Keypair.fromSecretKey(session.sessionKey).getPublicKey().toBase64();
      const message = `Accessing keys of package ${this.#account.packageId} for ${ttlMin} mins from ${from} UTC, session key ${key}`;
      await verifyPersonalMessageSignature(Buffer.from(message), session.personalMessageSignature, {
        address: this.#account.delegateAddress,
      });
      return { header, endsAt: creationTimeMs + ttlMin * 60_000 - SESSION_MARGIN_MS };
    } catch {
      throw new Refusal(401);
    }
  }

  #useNonce(nonce: string): void {
    for (const [old, usedAt] of this.#nonces) {
      if (usedAt > this.now() - NONCE_LIFE_MS) break;
      this.#nonces.delete(old);
    }
    if (this.#nonces.has(nonce)) throw new Refusal(401);
    this.#nonces.set(nonce, this.now());
  }
}

function base64url(hex: string): string {
  return Buffer.from(hex, 'hex').toString('base64url');
}
