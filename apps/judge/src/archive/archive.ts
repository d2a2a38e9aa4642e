import type { Listing, RelayerContext, WalrusSettings } from '@shadowright/memory';
import type { ServiceContext } from '@shadowright/shared';
import type { HoldingsStore } from './holdings-store.ts';
import type { WriteBackoff } from './writing/write-backoff.ts';

/** What the archive's parts share while this replica holds the lease. */
export interface Archive extends ServiceContext {
  settings: WalrusSettings;
  lease: AbortSignal;
  relayer: RelayerContext;
  listing: Listing;
  store: HoldingsStore;
  backoff: WriteBackoff;
}
