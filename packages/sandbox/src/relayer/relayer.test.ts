import { randomUUID } from 'node:crypto';
import { DAY, HOUR } from '@shadowright/core';
import { openRelayer, RelayerClient, walrusSettingsOf } from '@shadowright/memory';
import { SimulatedClock, scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { signedHeaders } from '../../../memory/src/relayer/signing.ts';
import { startRelayer } from './index.ts';

const ROOMY = { perMinute: 1000 };
const itemsOf = (count, namespace = 'n') =>
  Array.from({ length: count }, (_, index) => ({ namespace, text: `note ${index} of ${count}` }));

async function start(options = {}) {
  const clock = options.clock ?? new SimulatedClock();
  const relayer = await startRelayer({ clock, ...options });
  onTestFinished(() => relayer.stop());
  const settings = walrusSettingsOf(relayer.env);
  const post = (path, json, { now = clock.now(), nonce = randomUUID(), sent = json, without } = {}) => {
    const request = { method: 'POST', path, body: JSON.stringify(json), nonce, now };
    const headers = {
      ...signedHeaders(settings.signingKey, settings.accountId, request),
      'content-type': 'application/json',
    };
    delete headers[without];
    return fetch(relayer.url + path, { method: 'POST', headers, body: JSON.stringify(sent) });
  };
  const client = new RelayerClient(openRelayer(settings, clock), 'restore', new AbortController().signal);
  const recall = (limit = 100) => client.recall({ namespace: 'n', query: 'note', limit, sort: 'relevance' });
  return { ...relayer, clock, post, client, recall };
}

describe('the sandbox relayer', () => {
  it('checks the signature, the nonce, the time and the session', async () => {
    const { post, clock } = await start();
    const nonce = randomUUID();
    expect((await post('/api/stats', {}, { nonce })).status).toBe(200);
    expect((await post('/api/stats', {}, { nonce })).status).toBe(401);
    expect((await post('/api/stats', {}, { sent: { namespace: 'other' } })).status).toBe(401);
    expect((await post('/api/stats', {}, { without: 'x-nonce' })).status).toBe(426);
    expect((await post('/api/recall', { query: 'anything' })).status).toBe(401);
    const late = await post('/api/stats', {}, { now: clock.now() - 302_000 });
    expect(late.headers.get('x-auth-error')).toBe('ERR_TIMESTAMP_OUT_OF_BOUNDS');
  });

  it('weighs calls against sliding windows', async () => {
    const { post, clock, usage } = await start({ limits: { perHour: 40 } });
    const bulk = () => post('/api/remember/bulk', { items: itemsOf(20) });
    await Promise.all([bulk(), bulk(), post('/api/remember', { text: 'one' }), post('/api/stats', {})]);
    expect(usage.points).toBe(26);
    expect(await (await bulk()).json()).toMatchObject({ layer: 'delegate_key', retry_after_seconds: 60 });
    clock.advance(60_000);
    expect((await bulk()).status).toBe(202);
    expect(await (await bulk()).json()).toMatchObject({
      layer: 'account_sustained',
      retry_after_seconds: 300,
    });
    clock.advance(HOUR);
    expect((await bulk()).status).toBe(202);
  });

  it('gives the same job for the same key, and refuses other text under it', async () => {
    const { post } = await start();
    const remember = (text) => post('/api/remember', { text, idempotency_key: 'k' });
    expect((await (await remember('a')).json()).job_id).toBe((await (await remember('a')).json()).job_id);
    expect((await remember('b')).status).toBe(409);
    expect((await remember(7)).status).toBe(422);
  });

  it('recalls a memory from when its job is done until it expires, and never more than 100', async () => {
    const { client, clock, recall } = await start({ limits: ROOMY });
    for (let batch = 0; batch < 6; batch++) await client.remember(itemsOf(20), batch);
    expect(await recall()).toEqual([]);
    clock.advance(35_000);
    expect(await recall(500)).toHaveLength(100);
    clock.advance(42 * DAY);
    expect((await client.listMemories()).memories.map(({ status }) => status)).toEqual(
      Array(120).fill('expired'),
    );
    expect(await recall()).toEqual([]);
  });

  it('states 42 days for a life that ends with an epoch, and counts lapsed blobs until they are forgotten', async () => {
    const { client, clock, recall, vault } = await start();
    clock.advance(27 * DAY - (clock.now() % (14 * DAY)));
    await client.remember([...itemsOf(1), ...itemsOf(1, 'other')], 0);
    clock.advance(30 * DAY);
    const [row] = (await client.listMemories()).memories;
    expect([row.status, row.expires_at - row.created_at]).toEqual(['active', 42 * DAY]);
    expect(vault.bytesInUse()).toBe(22);
    expect(await recall()).toEqual([]);
    expect(vault.bytesInUse()).toBe(11);
    await client.forget('other');
    expect(vault.bytesInUse()).toBe(0);
  });

  it.each([
    [{ limits: { quotaBytes: 9000 } }, 'Storage quota exceeded'],
    [{ faults: { failedSummaries: 1 } }, 'Embedding provider'],
  ])('with %o accepts a batch, and then fails all of it for one long text', async (options, error) => {
    const { client, clock } = await start(options);
    const short = await client.remember(itemsOf(1), 0);
    const mixed = await client.remember([...itemsOf(1), { namespace: 'n', text: 'x'.repeat(9000) }], 0);
    clock.advance(HOUR);
    const failed = { status: 'failed', error: expect.stringContaining(error) };
    expect(await client.jobs([...short, ...mixed])).toMatchObject([{ status: 'done' }, failed, failed]);
  });

  it.each([
    [{ failedJobs: 1 }, { status: 'failed' }],
    [{ stuckJobs: 1 }, { status: 'running' }],
    [{ emptyBlobIds: 1 }, { status: 'done', blob_id: '' }],
    [{ indexLagMs: DAY }, { status: 'done' }],
    [{ emptyRecalls: 1 }, { status: 'done' }],
    [{ droppedHits: 1 }, { status: 'done' }],
  ])('with %o reports %o and recalls nothing', async (faults, job) => {
    const { client, clock, recall } = await start({ faults });
    const ids = await client.remember(itemsOf(1), 0);
    clock.advance(HOUR);
    expect(await client.jobs(ids)).toMatchObject([job]);
    expect(await recall()).toEqual([]);
  });

  it('can time out on a write that lands, and store its retry again', async () => {
    const { post, clock, recall } = await start({ faults: { timeoutsThatLand: 1, ignoresBulkKeys: true } });
    const bulk = () => post('/api/remember/bulk', { items: itemsOf(2), idempotency_key: 'k' });
    expect([(await bulk()).status, (await bulk()).status]).toEqual([504, 504]);
    clock.advance(HOUR);
    expect(await recall()).toHaveLength(4);
  });

  it('keeps its memories and credentials across a restart', async () => {
    const [dataDir, clock] = [scratchFolder(), new SimulatedClock()];
    const first = await start({ dataDir, clock });
    await first.client.remember(itemsOf(3), 0);
    await first.stop();
    clock.advance(HOUR);
    const second = await start({ dataDir, clock });
    expect(second.env.MEMWAL_PRIVATE_KEY).toBe(first.env.MEMWAL_PRIVATE_KEY);
    expect(await second.recall()).toHaveLength(3);
  });
});
