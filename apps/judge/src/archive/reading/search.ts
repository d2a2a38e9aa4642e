import { type ListedNamespace, lastMemoryByEra, RelayerClient, readStamped } from '@shadowright/memory';
import { searchMemories } from '@shadowright/shared';
import type { Archive } from '../archive.ts';
import { RecallTimeout } from './recall-timeout.ts';

const HITS = 10;

export function answerSearches({ bus, listing, relayer, settings, clock, lease }: Archive): void {
  const timeout = new RecallTimeout(clock, settings.recallWaitMs);
  bus.answer(
    searchMemories,
    async ({ wallet, query, order }) => {
      const shard = shardToSearch(listing.namespacesOf(wallet), clock.now());
      if (!shard) return { seqs: [] };
      const { namespace, limit } = shard;
      const hits = await timeout.within(lease, (signal) =>
        new RelayerClient(relayer, 'search', signal).recall({ namespace, query, limit: HITS, sort: order }),
      );
      const seqs = hits.flatMap(({ text }) => {
        const stamped = readStamped(namespace, text);
        return stamped && settings.trustedKeys.includes(stamped.publicKey) ? [stamped.from] : [];
      });
      return { seqs: [...new Set(seqs)].filter((seq) => seq <= limit) };
    },
    lease,
  );
}

/** A recall sees one namespace: the latest shard, or the one before while the latest has little to choose from. */
function shardToSearch(
  namespaces: readonly ListedNamespace[],
  now: number,
): (ListedNamespace & { limit: number }) | undefined {
  const limits = lastMemoryByEra(namespaces);
  const shards = namespaces
    .map((listed) => ({ ...listed, limit: limits.get(listed.era.at) ?? 0 }))
    .filter(
      ({ kind, blobs, from, limit }) =>
        kind === 'lesson' && from <= limit && blobs.values().some(({ expiresAt }) => expiresAt > now),
    )
    .sort((a, b) => b.era.at - a.era.at || b.from - a.from);
  return shards.slice(0, 2).find(({ blobs }) => blobs.size >= HITS) ?? shards[0];
}
