import { addressOf } from '@shadowright/core/testing';
import { describe, expect, it } from 'vitest';
import { Listing } from './listing.ts';

const wallet = addressOf('wallet');
const page = (ids, has_more = false) => ({
  memories: ids.map((id) => ({
    memory_id: id,
    namespace_id: `shadowright/mainnet/${wallet}/1:1:0/lessons/1-80`,
    blob_id: id,
    created_at: 1,
    status: 'active',
  })),
  deleted: [],
  next_cursor: 'next',
  has_more,
});
const RESYNC = { ...page([]), must_resync: true };
const answering = (...pages) => ({ listMemories: async () => pages.shift() });

describe('a listing whose cursor has grown too old', () => {
  it('reads the listing again, and forgets what it no longer shows', async () => {
    const listing = new Listing({ network: 'mainnet' });
    await listing.refresh(answering(page(['a', 'b'])));
    await listing.refresh(answering(RESYNC, page(['b'], true), page(['c'])));
    expect([...listing.namespacesOf(wallet)[0].blobs.keys()]).toEqual(['b', 'c']);
  });

  it('does not take a listing that breaks off again for the whole', async () => {
    const listing = new Listing({ network: 'mainnet' });
    const client = answering(page(['a'], true), RESYNC, page(['a'], true), RESYNC);
    await expect(listing.refresh(client)).rejects.toThrow('broke off its listing');
    expect(listing.isRead).toBe(false);
  });
});
