import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '@shadowright/core';
import { isPermanentKey, Keyring, readProcessSettings } from '@shadowright/shared/settings';
import { accountsConfig, routesConfig } from '../access/nats-config.ts';
import { type AccessTable, NATS_FOLDER, readAccessTable, STREAMS_USER } from '../access/table.ts';
import { type CommonOptions, environment } from '../environment.ts';
import { print, printJson } from '../terminal.ts';

type Files = Record<string, string>;

/** Makes the secrets that `KEYS_DIR` lacks, and copies into one folder for each holder those that it needs. */
export function secrets(tableFile: string, root: string, options: CommonOptions): void {
  const table = readAccessTable(tableFile);
  const { KEYS_DIR } = readProcessSettings(environment(options));
  const keyring = new Keyring(KEYS_DIR);
  refuseLostKeys(keyring, table, root);
  const passwordOf = (user: string): string => keyring.secret(`nats-${user}`);
  const keys = (names: string[]): Files =>
    Object.fromEntries(names.map((name) => [name, keyring.secret(name)]));

  const folders: Record<string, Files> = {
    [NATS_FOLDER]: {
      'accounts.conf': accountsConfig(table, passwordOf),
      'routes.conf': routesConfig(table, keyring.secret('cluster-routes')),
    },
  };
  for (const user of [STREAMS_USER, ...Object.keys(table.services), ...table.subscribers]) {
    folders[user] = { 'nats-password': passwordOf(user), ...keys(table.services[user]?.keys ?? []) };
  }
  for (const [holder, names] of Object.entries(table.others)) folders[holder] = keys(names);

  for (const [holder, files] of Object.entries(folders)) fill(resolve(root, holder), files);
  const held = Object.entries(folders).map(([holder, files]) => [holder, Object.keys(files)] as const);
  if (options.json) printJson(Object.fromEntries(held));
  else print(...held.map(([holder, names]) => `${join(root, holder)}: ${names.join(', ')}`));
}

/** A holder's copy may be the last one, and a new key would be written over it. */
function refuseLostKeys(keyring: Keyring, { services }: AccessTable, root: string): void {
  for (const [holder, { keys }] of Object.entries(services)) {
    const copies = new Keyring(resolve(root, holder));
    const lost = keys.find((name) => isPermanentKey(name) && copies.has(name) && !keyring.has(name));
    if (lost)
      throw new InputError(`${join(keyring.folder, lost)} is missing. Copy it back from ${copies.folder}.`);
  }
}

/** The folder guards the files, since containers read them under other user ids. */
function fill(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    writeFileSync(`${path}.new`, content, { mode: 0o644 });
    renameSync(`${path}.new`, path);
  }
}
