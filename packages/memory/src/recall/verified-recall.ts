import PQueue from 'p-queue';
import { lastMemoryByEra, latestEra } from '../layout/era.ts';
import { type Kind, segmentOf, sizeOf } from '../layout/place.ts';
import type { RelayerClient } from '../relayer/client.ts';
import { recallUntilFound } from './attempts.ts';
import type { ListedNamespace } from './listing.ts';
import { Recalled, type Source } from './recalled.ts';
import { type RecallResult, resultOf } from './result.ts';

const RECALLS_AT_ONCE = 8;
/** These are in memory uncompressed. */
const SEGMENTS_AT_ONCE = 2;

export interface RecallOptions {
  /** How many memories there must be. Later ones are left out. By default, as many as Walrus gives evidence of. */
  through?: number | undefined;
  /** Leaves the owner's controls unread and unchecked. */
  withoutControls?: boolean | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Recalls a wallet's namespaces until each has given all that the listing shows in it, and checks the result. */
export async function verifiedRecall(
  client: RelayerClient,
  namespaces: readonly ListedNamespace[],
  options: RecallOptions = {},
): Promise<RecallResult> {
  const { through, withoutControls, onProgress } = options;
  const recalled = new Recalled(client.relayer.settings.trustedKeys);
  const sources = sourcesOf(namespaces, through, client.relayer.clock.now());
  const ofKind = (kind: Kind, among = sources): Source[] => among.filter((source) => source.kind === kind);
  const expected = through ?? sources.reduce((most, source) => Math.max(most, lastListed(source)), 0);
  const report = (): void => onProgress?.(recalled.found.size, Math.max(expected, recalled.found.size));
  const queue = new PQueue({ concurrency: RECALLS_AT_ONCE });
  const readAll = (chosen: Source[]): Promise<unknown> =>
    queue.addAll(chosen.map((source) => () => read(client, source, recalled).then(report)));

  report();
  try {
    const withMemories = [...ofKind('pack'), ...ofKind('lesson')].sort((a, b) => a.from - b.from);
    const groups = Map.groupBy(withMemories, ({ from }) => Math.floor(segmentOf(from) / SEGMENTS_AT_ONCE));
    for (const group of groups.values()) {
      // The fewest blobs that should do come first. Older packs and single lessons fill whatever those leave.
      const packs = ofKind('pack', group).sort(newestFirst);
      await readAll(
        packs.filter((pack, index) => !packs.slice(0, index).some((newer) => covers(newer, pack))),
      );
      for (const pack of packs) await read(client, pack, recalled);
      await readAll(ofKind('lesson', group));
      recalled.chain();
    }
    if (through === undefined) await readAll(ofKind('mark'));
  } finally {
    queue.clear();
  }
  // Older controls could allow what the owner has since forbidden, so only the latest will do.
  const controls = withoutControls ? undefined : ofKind('controls').sort(newestFirst)[0];
  if (controls) await read(client, controls, recalled);

  const inherited = (latestEra(namespaces)?.start ?? 1) - 1;
  recalled.confirmed = sources
    .map(lastLapsed)
    .reduce((a, b) => Math.max(a, b), Math.max(recalled.confirmed, inherited));
  recalled.written = Math.max(recalled.written, recalled.confirmed);
  recalled.controlsAt = withoutControls ? 0 : Math.max(recalled.controlsAt, controls?.writtenAt ?? 0);
  return resultOf(recalled, [...ofKind('pack'), ...ofKind('lesson')], through);
}

function sourcesOf(
  namespaces: readonly ListedNamespace[],
  through: number | undefined,
  now: number,
): Source[] {
  const limits = lastMemoryByEra(namespaces);
  return namespaces.flatMap(({ blobs, ...place }) => {
    const limit = Math.min(through ?? Number.POSITIVE_INFINITY, limits.get(place.era.at) ?? -1);
    const live = blobs.values().filter(({ goneAt }) => goneAt > now);
    const unseen = new Map(live.map((blob) => [blob.blobId, blob]));
    return place.from <= limit
      ? [{ ...place, limit, unseen, invalid: [], isLive: unseen.size > 0, isRead: false }]
      : [];
  });
}

async function read(client: RelayerClient, source: Source, recalled: Recalled): Promise<void> {
  const { kind, to, limit, unseen } = source;
  const isNeeded = (): boolean =>
    kind === 'controls' ||
    (kind === 'mark' ? recalled.written < Math.min(to, limit) : recalled.lacking(source).length > 0);
  const isLacking = (): boolean => unseen.size > 0 && isNeeded();
  if (source.isRead || !isLacking()) return;
  source.isRead = true;
  const listed = unseen.size;
  const mayHaveLapsed = (): boolean =>
    unseen.values().every(({ expiresAt }) => expiresAt <= client.relayer.clock.now());
  // Naming what is lacking draws it to the top, should duplicates have pushed a namespace past 100.
  const query = (): string => `Memories ${recalled.lacking(source).join(' ')}`;
  for await (const hit of recallUntilFound(client, source.namespace, { query, isLacking, mayHaveLapsed }))
    recalled.take(source, hit);
  if (!isLacking() || !mayHaveLapsed()) return;
  source.isLive = unseen.size < listed;
  unseen.clear();
}

/** A namespace whose blobs have all lapsed still says, by its name, that the history was at least this long. */
function lastLapsed({ kind, from, to, limit, isLive }: Source): number {
  return isLive ? 0 : Math.min(kind === 'pack' ? to : from, limit);
}

function newestFirst(a: Source, b: Source): number {
  return (b.writtenAt ?? 0) - (a.writtenAt ?? 0);
}

function covers(outer: Source, inner: Source): boolean {
  return (
    outer.isLive &&
    outer.from <= inner.from &&
    Math.min(outer.to, outer.limit) >= Math.min(inner.to, inner.limit)
  );
}

/** An estimate, for showing progress. */
function lastListed(source: Source): number {
  const count = source.kind === 'pack' ? sizeOf(source) : source.kind === 'lesson' ? source.unseen.size : 0;
  return Math.min(Math.max(source.from, source.era.start) + count - 1, source.to, source.limit);
}
