import { addressOf } from '@shadowright/core/testing';
import { pendingStarts, watches } from '@shadowright/shared';
import { runForTest } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { Restorer } from './restorer.ts';

it('starts a new wallet while hundreds of others wait to be restored', async () => {
  const context = await runForTest([]);
  const { bus } = context;
  const fresh = addressOf('new');
  const listing = {
    namespacesOf: (wallet) => (wallet === fresh ? [] : [{}]),
    // Restores wait for the relayer's points, which can take hours.
    refresh: () => new Promise(() => {}),
  };
  const lost = Array.from({ length: 300 }, (_, index) => addressOf(`wallet ${index}`));
  await Promise.all(
    [...lost, fresh].map((wallet) => bus.put(pendingStarts, wallet, { wallet, name: null, importing: null })),
  );
  await new Restorer({ ...context, listing, lease: bus.signal }).followPendingStarts();
  await expect.poll(() => bus.get(watches, fresh), { timeout: 3000 }).toBeDefined();
});
