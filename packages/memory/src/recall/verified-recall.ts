import pLimit from 'p-limit';
import { lastMemoryByEra, latestEra } from '../layout/era.ts';
import { sizeOf } from '../layout/place.ts';
import { MAX_HITS, type RelayerClient } from '../relayer/client.ts';
import type { Shelf } from './catalogue.ts';
import { type Findings, findingsOf } from './findings.ts';
import { Gathering, type Source } from './gathering.ts';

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
  shelves: readonly Shelf[],
  options: RecallOptions = {},
): Promise<Findings> {
  const { through, onProgress } = options;
  const gathering = new Gathering(client.line.settings.trustedKeys);
  const all = sourcesOf(shelves, through, client.line.clock.now());
  const sources = all.filter(({ unseen }) => unseen.size > 0);
  const inherited = (latestEra(shelves)?.start ?? 1) - 1;
  gathering.confirmed = gathering.written = all.map(lastLapsed).reduce((a, b) => Math.max(a, b), inherited);

  const listed = through ?? sources.reduce((most, source) => Math.max(most, lastListed(source)), 0);
  const report = (): void => onProgress?.(gathering.memories.size, Math.max(listed, gathering.memories.size));
  const inTurn = pLimit(RECALLS_AT_ONCE);
  const readAll = (chosen: Source[]): Promise<unknown> =>
    inTurn.map(chosen, (source) => read(client, source, gathering).then(report));
  report();
  try {
    // The fewest blobs that should do come first. Older packs and single lessons fill whatever those leave.
    const packs = sources
      .filter(({ kind }) => kind === 'pack')
      .sort((a, b) => (b.packedAt ?? 0) - (a.packedAt ?? 0));
    await readAll(packs.filter((pack, index) => !packs.slice(0, index).some((newer) => covers(newer, pack))));
    for (const pack of packs) await read(client, pack, gathering);
    await readAll(sources.filter(({ kind }) => kind === 'lesson'));
    if (through === undefined) await readAll(sources.filter(({ kind }) => kind === 'mark'));
  } finally {
    inTurn.clearQueue();
  }
  return findingsOf(gathering, sources, through);
}

function sourcesOf(shelves: readonly Shelf[], through: number | undefined, now: number): Source[] {
  const limits = lastMemoryByEra(shelves);
  return shelves.flatMap(({ blobs, ...place }) => {
    const limit = Math.min(through ?? Number.POSITIVE_INFINITY, limits.get(place.era.at) ?? 0);
    const live = blobs.values().filter(({ expiresAt }) => expiresAt > now);
    const unseen = new Map(live.map((blob) => [blob.blobId, blob]));
    return place.from <= limit ? [{ ...place, limit, unseen, spoilt: [], attempts: 0 }] : [];
  });
}

async function read(client: RelayerClient, source: Source, gathering: Gathering): Promise<void> {
  const { clock, connection } = client.line;
  const isNeeded = (): boolean =>
    source.kind === 'mark'
      ? gathering.written < Math.min(source.to, source.limit)
      : gathering.lacking(source).length > 0;
  while (source.attempts < ATTEMPTS && source.unseen.size > 0 && isNeeded()) {
    const attempt = source.attempts++;
    if (attempt === 2) connection.forgetSession();
    if (attempt > 0) await clock.sleep(Math.min(50 * 2 ** attempt, LONGEST_PAUSE_MS), client.signal);
    // Naming what is lacking draws it to the top, should duplicates have pushed a namespace past 100.
    const query = `Memories ${gathering.lacking(source).join(' ')}`;
    const hits = await client.recall({
      namespace: source.namespace,
      query,
      limit: MAX_HITS,
      sort: 'relevance',
    });
    for (const hit of hits) await gathering.take(source, hit);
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
