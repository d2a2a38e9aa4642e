import { pipeline } from 'node:stream/promises';
import { InputError, messageOf, plural } from '@shadowright/core';
import { parseLicence, readLicenceJson, writeLicenceJson } from '@shadowright/memory/portable';
import { replaceFile } from '@shadowright/shared/settings';
import { Instance, type InstanceOptions, walletPath } from '../instance.ts';
import { print, printJson } from '../terminal.ts';

export async function exportLicence(
  wallet: string,
  options: InstanceOptions & { out?: string },
): Promise<void> {
  const { body } = await new Instance(options).fetch(`${walletPath(wallet)}/export`);
  // Read to its end first, so that nothing is written that `verify` could not read.
  const json = await readLicenceJson(body ?? []).catch((error) => {
    throw new InputError(`The export failed, and nothing was written. ${messageOf(error)}`);
  });
  const { memories: history, ...header } = parseLicence(json);
  const text = writeLicenceJson(header, history.texts());
  const { out: file } = options;
  const { wallet: address, count: memories, publicKey } = header;
  const summary = `Exported ${plural(memories, 'memory', 'memories')}. To verify or import them, give --trust=${publicKey}`;
  if (file === undefined) {
    await pipeline(text, process.stdout, { end: false });
    process.stderr.write(`${summary}\n`);
    return;
  }
  await replaceFile(file, text);
  if (options.json) printJson({ file, address, memories, publicKey });
  else print(summary);
}
