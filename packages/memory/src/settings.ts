import type { KeyObject } from 'node:crypto';
import { decodeSuiPrivateKey } from '@mysten/sui/cryptography';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import {
  InputError,
  type Network,
  networkSchema,
  type SigningKey,
  signingKeyFromSeed,
  toAddress,
} from '@shadowright/core';
import { type Environment, readSettings } from '@shadowright/shared/settings';
import { z } from 'zod';
import { aliasKeyOf } from './layout/alias.ts';

const PUBLIC_RELAYERS: Partial<Record<Network, string>> = {
  mainnet: 'https://relayer.memory.walrus.xyz',
  testnet: 'https://relayer.dev.memwal.ai',
};

const schema = z.object({
  SUI_NETWORK: networkSchema.default('mainnet'),
  MEMWAL_PRIVATE_KEY: z.string().optional(),
  MEMWAL_ACCOUNT_ID: z.string().optional(),
  MEMWAL_SERVER_URL: z.url({ protocol: /^https?$/, error: 'expected an http(s) URL' }).optional(),
  MEMWAL_POINTS_PER_MINUTE: z.coerce.number().int().min(15).default(30),
  MEMWAL_POINTS_PER_HOUR: z.coerce.number().int().min(15).default(500),
  MEMWAL_POLL_MS: z.coerce.number().int().min(10).default(5000),
  MEMWAL_RECALL_WAIT_MS: z.coerce.number().int().min(1).max(15_000).default(3000),
  MEMWAL_RENEW: z.stringbool().default(true),
  MEMWAL_REPLAY_LOST: z.stringbool().default(false),
  MEMWAL_TRUSTED_KEYS: z.string().default(''),
});

export interface WalrusSettings {
  network: Network;
  serverUrl: string;
  accountId: string;
  delegate: Ed25519Keypair;
  /** The delegate's key again, for Node's own and much faster Ed25519. */
  signingKey: SigningKey;
  /** Hides wallets' addresses in the names of namespaces. */
  aliasKey: KeyObject;
  /** Public keys whose stamps are trusted: the delegate's, and those of former delegates. */
  trustedKeys: string[];
  limits: { perMinute: number; perHour: number };
  pollMs: number;
  recallWaitMs: number;
  renews: boolean;
  replaysLost: boolean;
}

function readWalrusSettings(env: Environment): WalrusSettings | undefined {
  const settings = readSettings(schema, env);
  const { MEMWAL_PRIVATE_KEY: key, MEMWAL_ACCOUNT_ID: account, MEMWAL_SERVER_URL: url } = settings;
  if (!key && !account && !url) return undefined;
  const serverUrl = url ?? PUBLIC_RELAYERS[settings.SUI_NETWORK];
  if (!key || !account || !serverUrl) {
    const absent = !key ? 'MEMWAL_PRIVATE_KEY' : !account ? 'MEMWAL_ACCOUNT_ID' : 'MEMWAL_SERVER_URL';
    throw new InputError(
      `Walrus Memory is half configured: set ${absent}, or unset the other MEMWAL_ variables.`,
    );
  }
  // fetch refuses such a URL with an error that quotes it.
  const { username, password } = new URL(serverUrl);
  if (username || password) throw new InputError('MEMWAL_SERVER_URL must not hold a user name or password.');
  const accountId = toAddress(account);
  if (!accountId)
    throw new InputError("MEMWAL_ACCOUNT_ID should be the account's object id: 0x and 64 hex digits.");
  const seed = seedOf(key);
  const signingKey = signingKeyFromSeed(seed);
  return {
    network: settings.SUI_NETWORK,
    serverUrl: serverUrl.replace(/\/+$/, ''),
    accountId,
    delegate: Ed25519Keypair.fromSecretKey(seed),
    signingKey,
    aliasKey: aliasKeyOf(seed, settings.SUI_NETWORK),
    trustedKeys: [signingKey.publicKey, ...settings.MEMWAL_TRUSTED_KEYS.split(/[\s,]+/).filter(Boolean)],
    limits: { perMinute: settings.MEMWAL_POINTS_PER_MINUTE, perHour: settings.MEMWAL_POINTS_PER_HOUR },
    pollMs: settings.MEMWAL_POLL_MS,
    recallWaitMs: settings.MEMWAL_RECALL_WAIT_MS,
    renews: settings.MEMWAL_RENEW,
    replaysLost: settings.MEMWAL_REPLAY_LOST,
  };
}

/** Deriving the keys is slow, and every prediction asks. */
const settingsByEnvironment = new WeakMap<Environment, WalrusSettings | undefined>();

/** Undefined where Walrus Memory is not configured. Half a configuration is an `InputError`. */
export function walrusSettingsOf(env: Environment): WalrusSettings | undefined {
  if (!settingsByEnvironment.has(env)) settingsByEnvironment.set(env, readWalrusSettings(env));
  return settingsByEnvironment.get(env);
}

export function isWalrusConfigured(env: Environment): boolean {
  return walrusSettingsOf(env) !== undefined;
}

/** Shadowright never holds a watched wallet's key, and a delegate key is a Sui key like any other. */
export function refuseDelegateWallet(env: Environment, address: string): void {
  if (walrusSettingsOf(env)?.delegate.toSuiAddress() !== address) return;
  throw new InputError(
    `MEMWAL_PRIVATE_KEY is the key of the wallet ${address}, and Shadowright must never hold the key of a wallet that it watches. Register a delegate key of its own.`,
  );
}

function seedOf(text: string): Uint8Array {
  const digits = /^(?:0x)?([0-9a-f]{64})$/i.exec(text)?.[1];
  if (digits) return Buffer.from(digits, 'hex');
  try {
    const { scheme, secretKey } = decodeSuiPrivateKey(text);
    if (scheme === 'ED25519') return secretKey;
  } catch {
    // The library's message would quote the key.
  }
  throw new InputError('MEMWAL_PRIVATE_KEY should be an Ed25519 key: 64 hex digits, or suiprivkey1….');
}
