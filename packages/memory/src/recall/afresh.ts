import type { Line } from '../relayer/client.ts';
import { RelayerClient } from '../relayer/client.ts';
import { Connection } from '../relayer/connection.ts';
import { Catalogue } from './catalogue.ts';
import type { Findings } from './findings.ts';
import { type RecallOptions, verifiedRecall } from './verified-recall.ts';

/** A verified recall by a new client, which knows the credentials and shares nothing but the rate budget. */
export async function recallAfresh(
  line: Line,
  wallet: string,
  options: RecallOptions & { signal?: AbortSignal } = {},
): Promise<Findings & { points: number }> {
  const { settings, clock } = line;
  const { signal = new AbortController().signal } = options;
  const client = new RelayerClient(
    { ...line, connection: new Connection(settings, clock) },
    'restore',
    signal,
  );
  const catalogue = new Catalogue(settings.network, wallet);
  await catalogue.refresh(client);
  return { ...(await verifiedRecall(client, catalogue.shelvesOf(wallet), options)), points: client.points };
}
