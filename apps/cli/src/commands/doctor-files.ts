import { accessSync, constants, existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Keyring, type ProcessSettings, SEAL_KEYS, unwritableFile } from '@shadowright/shared/settings';

/** Enough to tell a full disk from one that still has a block or two. */
const TRIAL_BYTES = 1_000_000;

export function checkKeys({ KEYS_DIR, NATS_URL, databaseFile }: ProcessSettings): string {
  const keys = new Keyring(KEYS_DIR);
  keys.refuseLostKeys();
  const missing = SEAL_KEYS.filter((name) => !keys.has(name));
  const hasData = !NATS_URL && existsSync(databaseFile);
  if (missing[0] && (hasData || missing.length < SEAL_KEYS.length)) throw keys.missing(missing[0]);
  for (const name of keys.names()) keys.secret(name);
  if (existsSync(KEYS_DIR)) return `They are in ${KEYS_DIR}.`;
  tryWriting(KEYS_DIR);
  return `They will be made in ${KEYS_DIR} on first start.`;
}

export function checkDataFolder({ DATA_DIR, networkDir, databaseFile }: ProcessSettings): void {
  for (const folder of [DATA_DIR, networkDir]) tryWriting(folder);
  if (existsSync(databaseFile)) refuseReadOnly(databaseFile);
}

/** Writes a file in the folder, or in the nearest one above it that exists. */
function tryWriting(folder: string): void {
  if (!existsSync(folder)) return void tryWriting(dirname(folder));
  refuseReadOnly(folder);
  let trial: string | undefined;
  try {
    trial = mkdtempSync(join(folder, '.doctor-'));
    writeFileSync(join(trial, 'trial'), Buffer.alloc(TRIAL_BYTES), { flush: true });
  } catch (error) {
    throw unwritableFile(folder, error);
  } finally {
    if (trial) rmSync(trial, { recursive: true });
  }
}

/** The mode counts too, because root may write anywhere, and the services may run as another user. */
function refuseReadOnly(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw unwritableFile(path, error);
  }
  if ((statSync(path).mode & 0o222) === 0) throw unwritableFile(path, new Error('it is read-only'));
}
