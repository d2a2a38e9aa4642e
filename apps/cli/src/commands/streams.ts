import { InputError } from '@shadowright/core';
import { openTransport, readProcessSettings } from '@shadowright/shared';
import { STREAMS } from '../access/catalogue.ts';
import { type CommonOptions, environment } from '../environment.ts';
import { print, printJson } from '../terminal.ts';

/** Creates the streams that are missing, for services whose NATS users may not. */
export async function streams(options: CommonOptions): Promise<void> {
  const settings = readProcessSettings(environment(options));
  if (!settings.NATS_URL) throw new InputError('"streams" needs NATS_URL.');
  const transport = await openTransport(settings);
  try {
    for (const stream of STREAMS) await transport.prepare(stream);
  } finally {
    await transport.close();
  }
  const network = settings.SUI_NETWORK;
  if (options.json) printJson({ network, kinds: STREAMS.map(({ kind }) => kind) });
  else print(`${STREAMS.length} streams are ready for ${network}.`);
}
