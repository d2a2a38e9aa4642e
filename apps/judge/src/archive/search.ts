import { RelayerClient, readStamped } from '@shadowright/memory';
import { searchMemories } from '@shadowright/shared';
import type { Archive } from './archive.ts';

const HITS = 10;

/** A recall sees one namespace, so a search covers the wallet's latest shard that has enough to choose from. */
export function answerSearches({ bus, catalogue, register, line, settings, patience, lease }: Archive): void {
  bus.answer(
    searchMemories,
    async ({ wallet, query, order }) => {
      const shards = catalogue
        .shelvesOf(wallet)
        .filter(({ kind, blobs }) => kind === 'lesson' && blobs.size > 0)
        .sort((a, b) => b.era.at - a.era.at || b.from - a.from);
      const shard = shards.slice(0, 2).find(({ blobs }) => blobs.size >= HITS) ?? shards[0];
      const holdings = register.find(wallet);
      if (!shard || !holdings) return { seqs: [] };

      const { namespace, era } = shard;
      const hits = await patience.within(lease, (signal) =>
        new RelayerClient(line, 'search', signal).recall({ namespace, query, limit: HITS, sort: order }),
      );
      const overruledFrom = Math.min(
        ...shards.filter((other) => other.era.at > era.at).map((other) => other.era.start),
      );
      const seqs = hits.flatMap(({ text }) => {
        const stamped = readStamped(namespace, text);
        return stamped && settings.trustedKeys.includes(stamped.publicKey) ? [stamped.from] : [];
      });
      return { seqs: [...new Set(seqs)].filter((seq) => seq < overruledFrom && seq <= holdings.judged) };
    },
    lease,
  );
}
