import { randomBytes } from 'node:crypto';
import { describeDuration, messageOf, plainText } from '@shadowright/core';
import { type Clock, type Environment, systemClock } from '@shadowright/shared';
import type { Diagnosis } from './diagnose.ts';
import { expiryOf } from './recall/expiry.ts';
import type { Listed } from './relayer/answers.ts';
import { type Item, MAX_HITS, openRelayer, RelayerClient, SUMMARY } from './relayer/client.ts';
import { walrusSettingsOf } from './settings.ts';

/** Writes have taken 25 minutes under congestion, which nobody waits for at a terminal. */
const WRITE_LIMIT_MS = 5 * 60_000;
const RECALL_ATTEMPTS = 5;

/**
 * Tries what Shadowright assumes of the relayer with two throwaway texts, and then forgets them.
 * It costs some 20 points. No key, address or account id is in the result.
 */
export async function probeWalrus(env: Environment, clock: Clock = systemClock): Promise<Diagnosis[]> {
  const settings = walrusSettingsOf(env);
  if (!settings)
    return [
      { ok: false, title: 'Walrus write', detail: 'Set MEMWAL_PRIVATE_KEY and MEMWAL_ACCOUNT_ID to try it.' },
    ];
  const client = new RelayerClient(openRelayer(settings, clock), 'restore', new AbortController().signal);
  const namespace = `shadowright-doctor/${randomBytes(8).toString('hex')}`;
  const items = [
    { namespace, text: 'A test by "shadowright doctor". It holds nothing of any wallet.' },
    { namespace, text: `A test of a long text.\n${randomBytes(SUMMARY.chunkBytes).toString('base64')}` },
  ];
  const found: Diagnosis[] = [];
  const attempt = async (title: string, step: () => Promise<Omit<Diagnosis, 'title'>>): Promise<boolean> => {
    const { ok, detail } = await step().catch((error) => ({ ok: false, detail: messageOf(error) }));
    found.push({ ok, title, detail: plainText(detail.replace(/0x[0-9a-f]{8,}/gi, '0x…')) });
    return ok;
  };
  const jobIds: string[] = [];
  if (!(await attempt('Walrus write', () => write(client, items, jobIds)))) return found;
  await attempt('Walrus listing', () => list(client, jobIds));
  await attempt('Walrus recall', () => recall(client, namespace, items));
  await attempt('Walrus forget', async () => {
    await client.forget(namespace);
    return { ok: true, detail: 'The test texts are out of the index. Their blobs lapse by themselves.' };
  });
  return found;
}

async function write(
  client: RelayerClient,
  items: Item[],
  jobIds: string[],
): Promise<Omit<Diagnosis, 'title'>> {
  const { clock, settings } = client.relayer;
  const startedAt = clock.now();
  jobIds.push(...(await client.remember(items, startedAt)));
  for (
    let waitMs = 2 * settings.pollMs;
    clock.now() - startedAt < WRITE_LIMIT_MS;
    waitMs = Math.min(1.5 * waitMs, 60_000)
  ) {
    await clock.sleep(waitMs);
    const jobs = await client.jobs(jobIds);
    const failed = jobs.find(({ status }) => status === 'failed' || status === 'not_found');
    if (failed)
      return {
        ok: false,
        detail: `The relayer accepted it, and then failed it: ${failed.error?.slice(0, 300) ?? failed.status}`,
      };
    if (jobs.filter(({ status, blob_id }) => status === 'done' && blob_id).length === items.length)
      return {
        ok: true,
        detail: `A short text and one as long as a pack were stored within ${describeDuration(clock.now() - startedAt)}.`,
      };
  }
  return {
    ok: false,
    detail: `Not done after ${describeDuration(WRITE_LIMIT_MS)}. The relayer may be congested: try again later.`,
  };
}

async function list(client: RelayerClient, jobIds: string[]): Promise<Omit<Diagnosis, 'title'>> {
  const rows: Listed[] = [];
  for (let page = await client.listMemories(); ; page = await client.listMemories(page.next_cursor)) {
    rows.push(...page.memories.filter(({ memory_id }) => jobIds.includes(memory_id)));
    if (!page.has_more) break;
  }
  const [row] = rows;
  if (!row || new Set(rows.map(({ memory_id }) => memory_id)).size < jobIds.length)
    return {
      ok: false,
      detail:
        "The listing does not show the writes under their jobs' ids, so a restore could not be checked.",
    };
  const life = describeDuration(expiryOf(client.relayer.settings.network, row).expiresAt - row.created_at);
  const source = row.expires_at ? 'last at least' : 'have no stated expiry yet, and are taken to last';
  return {
    ok: true,
    detail: `Both are listed. They ${source} ${life}, and would be renewed after two thirds of that.`,
  };
}

async function recall(
  client: RelayerClient,
  namespace: string,
  items: Item[],
): Promise<Omit<Diagnosis, 'title'>> {
  const { clock, settings } = client.relayer;
  for (let attempt = 1; attempt <= RECALL_ATTEMPTS; attempt++) {
    const startedAt = clock.now();
    const hits = await client.recall({ namespace, query: 'A test', limit: MAX_HITS, sort: 'relevance' });
    const ms = clock.now() - startedAt;
    if (items.every(({ text }) => hits.some((hit) => hit.text === text))) {
      const advice =
        ms > settings.recallWaitMs
          ? ' That is longer than MEMWAL_RECALL_WAIT_MS: raise it, or predictions will use the bus instead.'
          : '';
      return {
        ok: advice === '',
        detail: `Both came back unchanged, on try ${attempt}, in ${ms} ms.${advice}`,
      };
    }
    await clock.sleep(settings.pollMs);
  }
  return { ok: false, detail: `The texts did not come back unchanged in ${RECALL_ATTEMPTS} recalls.` };
}
