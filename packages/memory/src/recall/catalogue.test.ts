import { addressOf } from '@shadowright/core/testing';
import { describe, expect, it } from 'vitest';
import { Catalogue } from './catalogue.ts';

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

describe('a catalogue whose cursor has grown too old', () => {
  it('reads the listing again, and forgets what it no longer shows', async () => {
    const catalogue = new Catalogue('mainnet');
    await catalogue.refresh(answering(page(['a', 'b'])));
    await catalogue.refresh(answering(RESYNC, page(['b'], true), page(['c'])));
    expect([...catalogue.shelvesOf(wallet)[0].blobs.keys()]).toEqual(['b', 'c']);
  });

  it('does not take a listing that breaks off again for the whole', async () => {
    const catalogue = new Catalogue('mainnet');
    const client = answering(page(['a'], true), RESYNC, page(['a'], true), RESYNC);
    await expect(catalogue.refresh(client)).rejects.toThrow('broke off its listing');
    expect(catalogue.isRead).toBe(false);
  });
});
