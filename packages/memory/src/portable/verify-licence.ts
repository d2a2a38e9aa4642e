import { setImmediate } from 'node:timers/promises';
import {
  breakInChain,
  controlsSchema,
  DEFAULT_POLICY,
  describeIssues,
  EMPTY_LEDGER,
  flawInForecasts,
  InputError,
  IntegrityError,
  isSignedBy,
  type Memory,
  messageOf,
  NO_CHORES,
  plainText,
  readMemory,
  type SavedControls,
  tallyChoreMemory,
  verdictOn,
  verifySeal,
  withControls,
} from '@shadowright/core';
import { ScratchDatabase } from '@shadowright/shared/scratch';
import { z } from 'zod';
import { PackedHistory } from '../packed-history.ts';
import {
  LICENCE_FORMAT,
  LICENCE_VERSIONS,
  type LicenceHeader,
  licenceFileSchema,
  signedStatement,
} from './licence-file.ts';

const CHECKS_PER_TURN = 50;

const licenceSchema = licenceFileSchema.extend({
  memories: z.instanceof(PackedHistory, { error: 'expected a list of texts' }),
});
export type Licence = z.infer<typeof licenceSchema>;

export interface VerifiedLicence extends Licence {
  /** Undefined for version 1. */
  saved: SavedControls | undefined;
  /** The name of the predictor that earned its licences. */
  predictor: string;
}

/** Checks the shape of what `readLicenceJson` gave, and no more. */
export function parseLicence(json: unknown): Licence {
  const { format, version } = (json ?? {}) as { format?: unknown; version?: unknown };
  if (format !== LICENCE_FORMAT)
    throw new InputError('This is not a licence that "shadowright export" wrote.');
  if (typeof version === 'number' && !LICENCE_VERSIONS.some((known) => known === version))
    throw new InputError(
      `The licence has version ${version}, and this release reads ${LICENCE_VERSIONS.join(' and ')}.`,
    );
  const licence = licenceSchema.safeParse(json);
  if (!licence.success) throw new InputError(`The licence is malformed. ${describeIssues(licence.error)}`);
  return licence.data;
}

/** Checks the signature, the chain, every seal, verdict and forecast, with no network. */
export async function verifyLicence(
  json: unknown,
  options: { trust?: string | undefined; onMemory?: (memory: Memory) => void } = {},
): Promise<VerifiedLicence> {
  const licence = parseLicence(json);
  if (options.trust !== undefined && licence.publicKey !== options.trust.trim()) {
    const signer = plainText(licence.publicKey.slice(0, 64));
    throw new IntegrityError(`The licence is signed by ${signer}, and not by the key that you trust.`);
  }
  if (!isSignedBy(licence.publicKey, signedStatement(licence), licence.signature))
    throw new IntegrityError("The licence's signature is not valid: the file was altered.");
  const saved = savedControlsOf(licence);

  const digests = new ScratchDatabase('CREATE TABLE digests (digest PRIMARY KEY) WITHOUT ROWID');
  let chores = NO_CHORES;
  let last: Memory | undefined;
  for (const text of licence.memories.texts()) {
    const memory = readAs(text, (last?.seq ?? 0) + 1);
    checkMemory(licence, last, memory);
    if (digests.query('INSERT OR IGNORE INTO digests VALUES (?) RETURNING 1', memory.digest).length === 0)
      throw new IntegrityError(`Memory ${memory.seq} repeats an earlier transaction.`);
    const flaw = flawInForecasts(chores, memory);
    if (flaw) throw new IntegrityError(flaw);
    chores = tallyChoreMemory(chores, memory, DEFAULT_POLICY);
    options.onMemory?.(memory);
    last = memory;
    // A long file must not keep a server from its other callers.
    if (memory.seq % CHECKS_PER_TURN === 0) await setImmediate();
  }
  const { count, head } = licence;
  if (!last || last.seq < count) throw new IntegrityError(`Memory ${(last?.seq ?? 0) + 1} is missing.`);
  if (last.seq > count) throw new IntegrityError(`Memory ${count + 1} was added after signing.`);
  if (last.hash !== head)
    throw new IntegrityError(`Memory ${count} was altered: its hash is not the one that was signed.`);
  return { ...licence, saved, predictor: last.predictor.name };
}

function savedControlsOf({ version, controls, exportedAt }: LicenceHeader): SavedControls | undefined {
  if (version === 1) return undefined;
  const parsed = controlsSchema.safeParse(controls);
  if (!parsed.success)
    throw new InputError(`The licence's controls cannot be read. ${describeIssues(parsed.error)}`);
  // Controls that cannot hold, such as an impossible policy, are refused now and not once the wallet has started.
  withControls(EMPTY_LEDGER, parsed.data);
  return { at: exportedAt, controls: parsed.data };
}

function readAs(text: string, seq: number): Memory {
  try {
    return readMemory(text);
  } catch (error) {
    throw new IntegrityError(`Memory ${seq} was altered. ${messageOf(error)}`);
  }
}

function checkMemory({ network, wallet }: LicenceHeader, previous: Memory | undefined, memory: Memory): void {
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
