import { InputError, plainText, plural } from '@shadowright/core';
import { type Licence, writeLicenceJson } from '@shadowright/memory/portable';
import type { ImportAnswer } from '@shadowright/shared/api';
import { readLicenceFile } from '../files/licence-file.ts';
import { Instance, type InstanceOptions, NoInstanceError } from '../instance.ts';
import { NO_CONTROLS } from '../render/controls.ts';
import { paint, print, printJson } from '../terminal.ts';

export async function importLicence(
  file: string,
  options: InstanceOptions & { trust: string },
): Promise<void> {
  const body = requestBody(await readLicenceFile(file), options.trust);
  const instance = new Instance(options);
  // A refusal that comes during a long upload would show only as a broken connection.
  await instance.fetch('/v1/status');
  const response = await instance
    .fetch('/v1/imports', {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json' },
    })
    .catch((error) => {
      if (!(error instanceof NoInstanceError)) throw error;
      throw new InputError(
        'The instance gave no answer. A very long import goes on by itself: look at the board in a few minutes, and if the wallet is not watched then, run this again.',
      );
    });
  const answer = (await response.json()) as ImportAnswer;
  if (options.json) return printJson(answer);
  const { address, memories, predictor, replayed, controlsAsOf } = answer;
  print(
    `Imported ${plural(memories, 'memory', 'memories')} of ${address}.`,
    ...(replayed
      ? [
          `Another predictor earned them, so ${plainText(predictor)} replays the decisions and keeps only what it earns.`,
        ]
      : []),
    controlsAsOf === null
      ? paint('yellow', NO_CONTROLS)
      : `The owner's controls are as they were at ${new Date(controlsAsOf).toISOString()}.`,
    `The wallet is paused. Look at its board, then run: shadowright resume ${address}`,
  );
}

async function* requestBody({ memories, ...header }: Licence, trust: string): AsyncGenerator<Uint8Array> {
  yield Buffer.from(`{"trust":${JSON.stringify(trust)},"licence":`);
  for await (const part of writeLicenceJson(header, memories.texts())) yield Buffer.from(part);
  yield Buffer.from('}');
}
