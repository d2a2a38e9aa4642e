import { writeFile } from 'node:fs/promises';
import { InputError, messageOf, plural } from '@shadowright/core';
import type { LicenceFile } from '@shadowright/memory/licence-file';
import { Instance, type InstanceOptions, walletPath } from '../instance.ts';
import { print, printJson } from '../terminal.ts';

export async function exportLicence(
  wallet: string,
  options: InstanceOptions & { out?: string },
): Promise<void> {
  const licence = await new Instance(options).call<LicenceFile>('GET', `${walletPath(wallet)}/export`);
  const { out: file } = options;
  const { wallet: address, count: memories, publicKey } = licence;
  const text = JSON.stringify(licence, null, 1);
  const summary = `Exported ${plural(memories, 'memory', 'memories')}. To verify or import them, give --trust=${publicKey}`;
  if (file === undefined) {
    print(text);
    process.stderr.write(`${summary}\n`);
    return;
  }
  await writeFile(file, `${text}\n`, { flush: true }).catch((error) => {
    throw new InputError(`Cannot write ${file}: ${messageOf(error)}`);
  });
  if (options.json) printJson({ file, address, memories, publicKey });
  else print(summary);
}
