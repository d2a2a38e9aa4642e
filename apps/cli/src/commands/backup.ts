import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describeIssues, InputError, networkSchema, timeSchema } from '@shadowright/core';
import {
  isPermanentKey,
  Keyring,
  makeFolder,
  natsOptionsOf,
  type ProcessSettings,
  readProcessSettings,
  readYamlFile,
  replaceFile,
  SEAL_KEYS,
} from '@shadowright/shared';
import { z } from 'zod';
import type { BusCopy } from '../backup/bus-copy.ts';
import { embeddedCopy } from '../backup/embedded-copy.ts';
import { natsCopy } from '../backup/nats-copy.ts';
import { type CommonOptions, environment, namesChain } from '../environment.ts';
import { print, printJson } from '../terminal.ts';

const MANIFEST = 'backup.json';
const manifestSchema = z.object({
  version: z.literal(1),
  network: networkSchema,
  bus: z.enum(['embedded', 'nats']),
  at: timeSchema,
});

/** Copies the bus and the keys into a new folder, which appears only once it is whole. */
export async function backup(path: string, options: CommonOptions): Promise<void> {
  const settings = settingsOfInstance(options);
  const folder = resolve(path);
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new InputError(`${path} exists already. Name a new folder.`);
  }
  const bus = busCopyFor(settings);
  const manifest = { version: 1, network: settings.SUI_NETWORK, bus: bus.kind, at: Date.now() };
  makeFolder(dirname(folder));
  const draft = mkdtempSync(`${folder}.part-`);
  try {
    await bus.save(draft);
    const keys = completeKeys(settings.KEYS_DIR);
    await copyKeys(keys.names(), keys, join(draft, 'keys'));
    await replaceFile(join(draft, MANIFEST), `${JSON.stringify(manifest)}\n`);
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  if (options.json) printJson({ folder, ...manifest });
  else print(`Backed up ${manifest.network} to ${path}. It holds the keys, so keep it private.`);
}

/** Puts a backup in the place of the bus and the keys. What they held is moved aside, and never deleted. */
export async function restoreBackup(folder: string, options: CommonOptions): Promise<void> {
  const parsed = manifestSchema.safeParse(readYamlFile(join(folder, MANIFEST)));
  if (!parsed.success)
    throw new InputError(`${folder} is no backup of this release. ${describeIssues(parsed.error)}`);
  const manifest = parsed.data;
  const settings = readProcessSettings({ ...environment(options), SUI_NETWORK: manifest.network });
  const bus = busCopyFor(settings);
  if (bus.kind !== manifest.bus) {
    const remedy = manifest.bus === 'nats' ? 'of NATS. Set NATS_URL' : 'of the embedded bus. Unset NATS_URL';
    throw new InputError(`This is a backup ${remedy}.`);
  }
  const [saved, present] = [completeKeys(join(folder, 'keys')), new Keyring(settings.KEYS_DIR)];
  // A token that was replaced since stays replaced.
  const differs = (name: string): boolean =>
    isPermanentKey(name) && present.secret(name) !== saved.secret(name);
  const replaced = saved.names().filter((name) => present.has(name) && differs(name));
  const absent = saved.names().filter((name) => !present.has(name));

  const aside = `${settings.networkDir}.before-${Date.now()}`;
  await bus.restore(folder, aside);
  await copyKeys(replaced, present, join(aside, 'keys'));
  await copyKeys([...replaced, ...absent], saved, present.folder);

  const movedTo = existsSync(aside) ? aside : null;
  if (options.json) return printJson({ ...manifest, movedTo });
  print(
    `Restored ${manifest.network} as it was at ${new Date(manifest.at).toISOString()}.`,
    'Every wallet starts paused: limits that were set and agents that were revoked since then are not in it.',
    ...(movedTo ? [`What was here before is in ${movedTo}.`] : []),
  );
}

/** With no chain set, the embedded instance is the one that `up` runs: the sandbox. */
function settingsOfInstance(options: CommonOptions): ProcessSettings {
  const env = environment(options);
  const isDemo = !namesChain(env) && !env.NATS_URL?.trim();
  return readProcessSettings(isDemo ? { ...env, SUI_NETWORK: 'sandbox' } : env);
}

function busCopyFor(settings: ProcessSettings): BusCopy {
  const nats = natsOptionsOf(settings);
  return nats ? natsCopy(nats) : embeddedCopy(settings);
}

/** A bus cannot be read without its keys, so neither is a backup without them. */
function completeKeys(folder: string): Keyring {
  const keys = new Keyring(folder);
  keys.refuseLostKeys();
  const missing = SEAL_KEYS.find((name) => !keys.has(name));
  if (missing) throw keys.missing(missing);
  return keys;
}

async function copyKeys(names: string[], from: Keyring, folder: string): Promise<void> {
  for (const name of names) {
    makeFolder(folder);
    await replaceFile(join(folder, name), `${from.secret(name)}\n`);
  }
}
