import { join } from 'node:path';
import { connectNats, StreamSnapshots } from '@shadowright/bus/nats';
import { InputError } from '@shadowright/core';
import { natsOptionsOf, readProcessSettings } from '@shadowright/shared/settings';
import { STREAMS } from '../access/catalogue.ts';
import { type CommonOptions, environment } from '../environment.ts';
import { print, printJson } from '../terminal.ts';

/** Creates the streams that are missing and updates the others, for services whose NATS users may not. */
export async function streams(options: CommonOptions): Promise<void> {
  const settings = readProcessSettings(environment(options));
  const nats = natsOptionsOf(settings);
  if (!nats) throw new InputError('"streams" needs NATS_URL.');
  await using snapshots = await StreamSnapshots.connect(nats);
  const transport = await connectNats(nats);
  try {
    for (const stream of STREAMS) {
      await snapshots.allowPurge(stream, join(settings.networkDir, 'upgrade'));
      await transport.prepare(stream);
    }
  } finally {
    await transport.close();
  }
  const network = settings.SUI_NETWORK;
  if (options.json) printJson({ network, kinds: STREAMS.map(({ kind }) => kind) });
  else print(`${STREAMS.length} streams are ready for ${network}.`);
}
