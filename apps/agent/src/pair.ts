import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { InputError } from '@shadowright/core';
import { connect } from './connect.ts';
import { loadKey } from './key.ts';
import { savePairing } from './pairing.ts';
import type { Options } from './settings.ts';
import { showStatus } from './status.ts';

export async function pair(given: string | undefined, options: Options): Promise<void> {
  const pairing = { url: options.url || undefined, token: (given ?? (await askForToken())).trim() };
  if (!pairing.token)
    throw new InputError("Give an agent's token. The wallet's owner makes one in the board.");
  const signer = loadKey(options);
  const connection = await connect(pairing, signer, options);
  await savePairing(options.data, { ...pairing, keyFile: options.keyFile && resolve(options.keyFile) });
  await showStatus(signer, connection, options);
}

/** Typed or piped in, a token stays out of the shell's history. */
async function askForToken(): Promise<string> {
  if (process.stdin.isTTY) process.stderr.write("The agent's token: ");
  using lines = createInterface({ input: process.stdin });
  for await (const line of lines) return line;
  return '';
}
