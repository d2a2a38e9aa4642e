import { RelayerClient, type RelayerContext } from '../relayer/client.ts';
import { Connection } from '../relayer/connection.ts';
import { Listing } from './listing.ts';
import type { RecallResult } from './result.ts';
import { type RecallOptions, verifiedRecall } from './verified-recall.ts';

/** A verified recall by a new client, which knows the credentials and shares nothing but the rate budget. */
export async function recallAfresh(
  relayer: RelayerContext,
  wallet: string,
  options: RecallOptions & { signal?: AbortSignal } = {},
): Promise<RecallResult & { points: number }> {
  const { settings, clock } = relayer;
  const { signal = new AbortController().signal } = options;
  const client = new RelayerClient(
    { ...relayer, connection: new Connection(settings, clock) },
    'restore',
    signal,
  );
  const listing = new Listing(settings, wallet);
  await listing.refresh(client);
  return { ...(await verifiedRecall(client, listing.namespacesOf(wallet), options)), points: client.points };
}
