import { setAside } from '@shadowright/bus';
import { lessons, permitEvents } from '@shadowright/shared';
import type { Needs } from '../parts.ts';

/** Its share is also the wallets that a replica does the upkeep of. */
export const LESSONS_CONSUMER = 'permits-lessons';
/** One lesson of each busy wallet is held until that wallet's summary is stored. */
const LESSONS_IN_FLIGHT = 4096;

/** Keeps each wallet's ledger and summary up to date with the bus. */
export function followWallets({ bus, directory, wallets }: Needs<'bus' | 'directory' | 'wallets'>): void {
  bus.consume(lessons, LESSONS_CONSUMER, ({ wallet, seq }) => wallets.update(wallet, seq), LESSONS_IN_FLIGHT);
  bus.consume(permitEvents, 'permits-ledger', ({ data }) => wallets.update(data.wallet, data.seq));
  // A slow replica's write can cover a newer summary. Should this fail, the wallet's next change mends it.
  directory.index.on('stale', (wallet) => {
    if (bus.shareOf(LESSONS_CONSUMER).has(wallet)) wallets.update(wallet).catch(() => {});
  });
  // A lesson that cannot be read reaches no handler, and must still end the wallet's licences.
  bus.consume(setAside, 'permits-unreadable', async ({ kind, key }) => {
    const wallet = kind === lessons.kind ? await wallets.find(key.split('.')[0] ?? '') : undefined;
    await wallet?.settle();
  });
}
