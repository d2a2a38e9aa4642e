import { setImmediate } from 'node:timers/promises';
import {
  addressSchema,
  breakInChain,
  describeIssues,
  hashSchema,
  InputError,
  IntegrityError,
  isSignedBy,
  type Memory,
  messageOf,
  type Network,
  networkSchema,
  plainText,
  readMemory,
  type SigningKey,
  signText,
  timeSchema,
  verdictOn,
  verifySeal,
} from '@shadowright/core';
import { z } from 'zod';

const FORMAT = 'shadowright-licence';
const VERSION = 1;
const CHECKS_PER_TURN = 50;
/** Some 50,000 memories. */
export const MAX_LICENCE_BYTES = 128 * 2 ** 20;

export const licenceFileSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  network: networkSchema,
  wallet: addressSchema,
  exportedAt: timeSchema,
  count: z.int().positive(),
  /** The last memory's hash. Each memory names the one before, so signing this signs them all. */
  head: hashSchema,
  publicKey: z.string(),
  signature: z.string(),
  /** Each memory's exact text, which holds its opened seal. */
  memories: z.array(z.string()),
});
export type LicenceFile = z.infer<typeof licenceFileSchema>;

export interface VerifiedLicence extends Omit<LicenceFile, 'memories'> {
  memories: Memory[];
}

export function signLicence(
  key: SigningKey,
  network: Network,
  memories: readonly Memory[],
  now: number,
): LicenceFile {
  const last = memories.at(-1);
  if (!last) throw new InputError('This wallet has no memories to export yet.');
  const facts = { network, wallet: last.wallet, exportedAt: now, count: memories.length, head: last.hash };
  const signature = signText(key, statement(facts));
  const texts = memories.map(({ text }) => text);
  return { format: FORMAT, version: VERSION, ...facts, publicKey: key.publicKey, signature, memories: texts };
}

/** Checks the signature, the chain, every seal and every verdict, with no network. */
export async function verifyLicence(json: unknown, trustedKey?: string): Promise<VerifiedLicence> {
  const file = parseLicence(json);
  if (trustedKey !== undefined && file.publicKey !== trustedKey.trim()) {
    const signer = plainText(file.publicKey.slice(0, 64));
    throw new IntegrityError(`The licence is signed by ${signer}, and not by the key that you trust.`);
  }
  if (!isSignedBy(file.publicKey, statement(file), file.signature)) {
    throw new IntegrityError("The licence's signature is not valid: the file was altered.");
  }
  const memories: Memory[] = [];
  const digests = new Set<string>();
  for (const text of file.memories) {
    const memory = readAs(text, memories.length + 1);
    checkMemory(file, memories.at(-1), memory);
    if (digests.has(memory.digest))
      throw new IntegrityError(`Memory ${memory.seq} repeats an earlier transaction.`);
    digests.add(memory.digest);
    // A long file must not keep a server from its other callers.
    if (memories.push(memory) % CHECKS_PER_TURN === 0) await setImmediate();
  }
  if (memories.length < file.count) throw new IntegrityError(`Memory ${memories.length + 1} is missing.`);
  if (memories.length > file.count)
    throw new IntegrityError(`Memory ${file.count + 1} was added after signing.`);
  if (memories.at(-1)?.hash !== file.head) {
    throw new IntegrityError(`Memory ${file.count} was altered: its hash is not the one that was signed.`);
  }
  return { ...file, memories };
}

function parseLicence(json: unknown): LicenceFile {
  const { format, version } = (json ?? {}) as { format?: unknown; version?: unknown };
  if (format !== FORMAT) throw new InputError('This is not a licence that "shadowright export" wrote.');
  if (typeof version === 'number' && version !== VERSION) {
    throw new InputError(`The licence has version ${version}, and this release reads ${VERSION}.`);
  }
  const file = licenceFileSchema.safeParse(json);
  if (!file.success) throw new InputError(`The licence is malformed. ${describeIssues(file.error)}`);
  return file.data;
}

function readAs(text: string, seq: number): Memory {
  try {
    return readMemory(text);
  } catch (error) {
    throw new IntegrityError(`Memory ${seq} was altered. ${messageOf(error)}`);
  }
}

function checkMemory({ network, wallet }: LicenceFile, previous: Memory | undefined, memory: Memory): void {
  const { seq, seal, action, at, waitedMs, hit } = memory;
  const broken = breakInChain(previous ?? null, memory);
  if (broken) throw new IntegrityError(broken);
  if (memory.network !== network || memory.wallet !== wallet) {
    throw new IntegrityError(`Memory ${seq} is of another wallet or network.`);
  }
  if (memory.checkpoint < (previous?.checkpoint ?? 0))
    throw new IntegrityError(`Memory ${seq} is out of chain order.`);
  verifySeal(memory, seal);
  if (waitedMs !== (previous ? Math.max(0, at - previous.at) : 0)) {
    throw new IntegrityError(`Memory ${seq} misstates the time since the decision before.`);
  }
  if (verdictOn(seal.prediction, action, waitedMs).hit !== hit) {
    throw new IntegrityError(`Memory ${seq} has a verdict that its seal does not bear out.`);
  }
}

function statement(facts: Pick<LicenceFile, 'network' | 'wallet' | 'exportedAt' | 'count' | 'head'>): string {
  return [
    `${FORMAT}/${VERSION}`,
    facts.network,
    facts.wallet,
    facts.exportedAt,
    facts.count,
    facts.head,
  ].join(' ');
}
