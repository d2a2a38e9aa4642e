import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@shadowright/core';
import { readTextFile, replaceFile } from '@shadowright/shared/settings';
import { z } from 'zod';
import type { Options } from './settings.ts';

const pairingSchema = z.object({
  url: z.string().optional(),
  token: z.string(),
  keyFile: z.string().optional(),
});
export type Pairing = z.infer<typeof pairingSchema>;

export function pairingFile(folder: string): string {
  return join(folder, 'pairing.json');
}

/** A token in `SHADOWRIGHT_TOKEN` takes the place of a stored pairing, as in a container. */
export function readPairing({ data, url }: Options): Pairing | undefined {
  const token = process.env.SHADOWRIGHT_TOKEN?.trim();
  if (token) return { url: url || undefined, token };
  const path = pairingFile(data);
  if (!existsSync(path)) return undefined;
  const text = readTextFile(path);
  try {
    const stored = pairingSchema.parse(JSON.parse(text));
    return { ...stored, url: url || stored.url };
  } catch {
    throw new InputError(`${path} is damaged. Run "shadowright-agent pair" again.`);
  }
}

export async function savePairing(folder: string, pairing: Pairing): Promise<void> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await replaceFile(pairingFile(folder), `${JSON.stringify(pairing)}\n`);
}
