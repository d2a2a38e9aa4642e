import { HOUR } from '@shadowright/core';
import { RelayerClient } from '@shadowright/memory';
import type { Archive } from '../archive.ts';
import { repeat } from '../repeat.ts';
import { Cleaner } from './cleaner.ts';
import type { Outbox } from './outbox.ts';
import { reconcile } from './reconcile.ts';

/** Confirms, reconciles, sends and cleans up, until the lease ends. */
export async function keepWriting(archive: Archive, outbox: Outbox): Promise<void> {
  const { listing, store, clock, relayer, lease } = archive;
  const client = new RelayerClient(relayer, 'list', lease);
  const cleaner = new Cleaner(archive);
  let listedAt = 0;
  let reconciledAt = 0;
  await repeat(archive, async () => {
    const now = clock.now();
    const isReconcileDue = Math.abs(now - reconciledAt) >= HOUR;
    if (isReconcileDue || outbox.isWorthListing(listedAt, now)) {
      await listing.refresh(client);
      await outbox.confirm();
      listedAt = now;
    }
    if (isReconcileDue) {
      await store.visitEach((holdings) => reconcile(archive, holdings));
      cleaner.queueAll();
      reconciledAt = now;
    }
    await outbox.send();
    await cleaner.run();
  });
}
