import PQueue from 'p-queue';
import { lastMemoryByEra, latestEra } from '../layout/era.ts';
import { sizeOf } from '../layout/place.ts';
import { MAX_HITS, type RelayerClient } from '../relayer/client.ts';
import type { ListedNamespace } from './listing.ts';
import { Recalled, type Source } from './recalled.ts';
import { type RecallResult, resultOf } from './result.ts';

/** If 40% of answers are empty, one namespace in two million stays unread. */
const ATTEMPTS = 16;
const RECALLS_AT_ONCE = 8;
const LONGEST_PAUSE_MS = 4000;

export interface RecallOptions {
  /** How many memories there must be. Later ones are left out. By default, as many as Walrus gives evidence of. */
  through?: number | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Recalls a wallet's namespaces until each has given all that the listing shows in it, and checks the result. */
export async function verifiedRecall(
  client: RelayerClient,
  namespaces: readonly ListedNamespace[],
  options: RecallOptions = {},
): Promise<RecallResult> {
  const { through, onProgress } = options;
  const recalled = new Recalled(client.relayer.settings.trustedKeys);
  const all = sourcesOf(namespaces, through, client.relayer.clock.now());
  const sources = all.filter(({ unseen }) => unseen.size > 0);
  const inherited = (latestEra(namespaces)?.start ?? 1) - 1;
  recalled.confirmed = recalled.written = all.map(lastLapsed).reduce((a, b) => Math.max(a, b), inherited);

  const expected = through ?? sources.reduce((most, source) => Math.max(most, lastListed(source)), 0);
  const report = (): void => onProgress?.(recalled.memories.size, Math.max(expected, recalled.memories.size));
  const queue = new PQueue({ concurrency: RECALLS_AT_ONCE });
  const readAll = (chosen: Source[]): Promise<unknown> =>
    queue.addAll(chosen.map((source) => () => read(client, source, recalled).then(report)));
  report();
  try {
    // The fewest blobs that should do come first. Older packs and single lessons fill whatever those leave.
    const packs = sources
      .filter(({ kind }) => kind === 'pack')
      .sort((a, b) => (b.packedAt ?? 0) - (a.packedAt ?? 0));
    await readAll(packs.filter((pack, index) => !packs.slice(0, index).some((newer) => covers(newer, pack))));
    for (const pack of packs) await read(client, pack, recalled);
    await readAll(sources.filter(({ kind }) => kind === 'lesson'));
    if (through === undefined) await readAll(sources.filter(({ kind }) => kind === 'mark'));
  } finally {
    queue.clear();
  }
  return resultOf(recalled, sources, through);
}

function sourcesOf(
  namespaces: readonly ListedNamespace[],
  through: number | undefined,
  now: number,
): Source[] {
  const limits = lastMemoryByEra(namespaces);
  return namespaces.flatMap(({ blobs, ...place }) => {
    const limit = Math.min(through ?? Number.POSITIVE_INFINITY, limits.get(place.era.at) ?? 0);
    const live = blobs.values().filter(({ expiresAt }) => expiresAt > now);
    const unseen = new Map(live.map((blob) => [blob.blobId, blob]));
    return place.from <= limit ? [{ ...place, limit, unseen, invalid: [], attempts: 0 }] : [];
  });
}

async function read(client: RelayerClient, source: Source, recalled: Recalled): Promise<void> {
  const { clock, connection } = client.relayer;
  const isNeeded = (): boolean =>
    source.kind === 'mark'
      ? recalled.written < Math.min(source.to, source.limit)
      : recalled.lacking(source).length > 0;
  while (source.attempts < ATTEMPTS && source.unseen.size > 0 && isNeeded()) {
    const attempt = source.attempts++;
    if (attempt === 2) connection.forgetSession();
    if (attempt > 0) await clock.sleep(Math.min(50 * 2 ** attempt, LONGEST_PAUSE_MS), client.signal);
    // Naming what is lacking draws it to the top, should duplicates have pushed a namespace past 100.
    const query = `Memories ${recalled.lacking(source).join(' ')}`;
    const hits = await client.recall({
      namespace: source.namespace,
      query,
      limit: MAX_HITS,
      sort: 'relevance',
    });
    for (const hit of hits) await recalled.take(source, hit);
  }
}

/** A namespace whose blobs have all lapsed still says, by its name, that the history was at least this long. */
function lastLapsed({ kind, from, to, limit, unseen }: Source): number {
  return unseen.size > 0 ? 0 : Math.min(kind === 'pack' ? to : from, limit);
}

function covers(outer: Source, inner: Source): boolean {
  return outer.from <= inner.from && Math.min(outer.to, outer.limit) >= Math.min(inner.to, inner.limit);
}

/** An estimate, for showing progress. */
function lastListed(source: Source): number {
  const count = source.kind === 'pack' ? sizeOf(source) : source.kind === 'lesson' ? source.unseen.size : 0;
  return Math.min(Math.max(source.from, source.era.start) + count - 1, source.to, source.limit);
}
