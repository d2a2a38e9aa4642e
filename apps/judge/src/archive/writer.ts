import { HOUR } from '@shadowright/core';
import { RelayerClient } from '@shadowright/memory';
import type { Archive } from './archive.ts';
import type { Outbox } from './outbox.ts';
import { reconcile } from './reconcile.ts';
import { repeat } from './repeat.ts';

/** Confirms, reconciles and sends, until the lease ends. */
export async function keepWriting(archive: Archive, outbox: Outbox): Promise<void> {
  const { listing, store, clock, relayer, lease } = archive;
  const client = new RelayerClient(relayer, 'list', lease);
  let lookedAt = 0;
  let reconciledAt = 0;
  await repeat(archive, async () => {
    const now = clock.now();
    const isReconcileDue = now - reconciledAt >= HOUR;
    if (isReconcileDue || outbox.isWorthLooking(lookedAt, now)) {
      await listing.refresh(client);
      await outbox.confirm();
      lookedAt = now;
    }
    if (isReconcileDue) {
      listing.dropLapsed(now);
      for (const holdings of store.all()) reconcile(archive, holdings);
      reconciledAt = now;
    }
    await outbox.send();
  });
}
