import { z } from 'zod';
import { type Backend, namespaceSchema, type Route, readInput } from './route.ts';
import type { Job } from './vault.ts';

const MAX_HITS = 100;
const HITS_PER_DECRYPTION = 25;
const EMBEDDED_CHARACTERS = 8192;

const recallSchema = z.object({
  query: z.string().trim().min(1),
  limit: z.int().nonnegative().default(10),
  namespace: namespaceSchema,
  sort: z.enum(['relevance', 'recent']).optional(),
});
const namespacedSchema = z.object({ namespace: namespaceSchema });

export const recallingRoutes: Route[] = [
  { method: 'POST', url: '/api/recall', weight: 1, needsSession: true, answer: recall },
  {
    method: 'POST',
    url: '/api/stats',
    weight: 1,
    answer(input, { vault, account }) {
      const { namespace } = readInput(namespacedSchema, input);
      const memories = vault.memories(namespace);
      const bytes = memories.reduce((sum, { size }) => sum + size, 0);
      return { memory_count: memories.length, storage_bytes: bytes, namespace, owner: account.owner };
    },
  },
  {
    method: 'POST',
    url: '/api/forget',
    weight: 1,
    answer(input, { vault, account }) {
      const { namespace } = readInput(namespacedSchema, input);
      const memories = vault.memories(namespace);
      for (const { id } of memories) vault.remove(id);
      return { deleted: memories.length, namespace, owner: account.owner };
    },
  },
  {
    // It returns no memories, looks at 100 blobs of any namespace, and never admits to being cut short.
    method: 'POST',
    url: '/api/restore',
    weight: 3,
    needsSession: true,
    answer(input, { vault, account }) {
      const { namespace } = readInput(namespacedSchema, input);
      const seen = vault.memories().slice(0, 100);
      const total = seen.filter((memory) => memory.namespace === namespace).length;
      return {
        restored: 0,
        skipped: total,
        failed: 0,
        total,
        namespace,
        owner: account.owner,
        truncated: false,
      };
    },
  },
];

async function recall(input: unknown, { vault, clock, delays, faults, random }: Backend): Promise<object> {
  const { query, namespace, sort, limit: asked } = readInput(recallSchema, input);
  if (delays.recallMs > 0) await clock.sleep(delays.recallMs);
  if (random() < faults.emptyRecalls) return { results: [], total: 0 };

  const limit = Math.min(asked, MAX_HITS);
  const words = wordsOf(query);
  const nearest = vault
    .memories(namespace)
    .filter(({ doneAt }) => doneAt + faults.indexLagMs <= clock.now())
    .map((memory) => ({ ...memory, distance: distanceBetween(words, wordsOf(memory.text)) }))
    .sort((a, b) => a.distance - b.distance);
  const byRecency = (a: Job, b: Job): number => b.doneAt - a.doneAt;
  const ranked =
    sort === 'recent' ? nearest.slice(0, Math.max(limit, Math.min(5 * limit, 50))).sort(byRecency) : nearest;
  const hits = ranked.slice(0, limit);
  if (delays.decryptMs > 0)
    await clock.sleep(Math.ceil(hits.length / HITS_PER_DECRYPTION) * delays.decryptMs);

  // A blob that Walrus no longer has takes its index row with it.
  for (const { id, expiresAt } of hits) if (expiresAt <= clock.now()) vault.remove(id);
  const results = hits
    .filter(({ expiresAt }) => expiresAt > clock.now() && random() >= faults.droppedHits)
    .map(({ blobId, text, distance, doneAt }) => {
      return { blob_id: blobId, text, distance, created_at: new Date(doneAt).toISOString() };
    });
  return { results, total: results.length, dropped_count: hits.length - results.length || undefined };
}

/** Stands in for an embedding. */
function wordsOf(text: string): Set<string> {
  return new Set(text.slice(0, EMBEDDED_CHARACTERS).toLowerCase().match(/\w+/g));
}

function distanceBetween(a: Set<string>, b: Set<string>): number {
  return 1 - a.intersection(b).size / Math.sqrt(a.size * b.size || 1);
}
