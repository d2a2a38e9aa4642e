import { plainText, plural } from '@shadowright/core';
import type { ImportAnswer } from '@shadowright/shared/api';
import { Instance, type InstanceOptions } from '../instance.ts';
import { readLicenceJson } from '../licence-json.ts';
import { print, printJson } from '../terminal.ts';

export async function importLicence(
  file: string,
  options: InstanceOptions & { trust: string },
): Promise<void> {
  const body = { licence: readLicenceJson(file), trust: options.trust };
  const answer = await new Instance(options).call<ImportAnswer>('POST', '/v1/imports', body);
  if (options.json) return printJson(answer);
  const { address, memories, predictor, replayed } = answer;
  print(
    `Imported ${plural(memories, 'memory', 'memories')} of ${address}.`,
    ...(replayed
      ? [
          `Another predictor earned them, so ${plainText(predictor)} replays the decisions and keeps only what it earns.`,
        ]
      : []),
    `The wallet is paused. Look at its board, then run: shadowright resume ${address}`,
  );
}
