import { type History, markAt } from '@shadowright/core';
import { blobsOf, isWalrusConfigured } from '@shadowright/memory';
import { type MemoryView, memoryPageSchema, memoryQuerySchema } from '@shadowright/shared/api';
import type { z } from 'zod';
import type { Needs } from '../parts.ts';
import { memoryView } from '../views/views.ts';
import { memoryAt } from '../wallets/precedents.ts';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from './api.ts';

export function memoryRoutes(api: Api, needs: WalletAtNeeds & Needs<'directory' | 'env'>): void {
  const { bus, directory, env } = needs;
  const usesWalrus = isWalrusConfigured(env);

  api.get(
    '/v1/wallets/:address/memories',
    {
      config: { access: 'owner' },
      schema: {
        summary: "A wallet's memories, newest first",
        params: walletParams,
        querystring: memoryQuerySchema,
        response: { 200: memoryPageSchema },
      },
    },
    async ({ params, query }) => {
      const wallet = await walletAt(needs, params);
      const { history } = await wallet.read();
      const matching = matchingSeqs(history, query)
        .take(query.limit + 1)
        .toArray();
      const seqs = matching.slice(0, query.limit);
      const [found, blobs] = await Promise.all([
        Promise.all(seqs.map((seq) => memoryAt(bus, wallet.address, seq))),
        usesWalrus ? blobsOf(bus, wallet.address, seqs) : undefined,
      ]);
      const memories = found.flatMap((memory): MemoryView[] => {
        if (!memory) return [];
        const blobId = blobs?.get(memory.seq) ?? null;
        const walrus = blobs ? (blobId ? 'stored' : 'pending') : 'off';
        return [
          memoryView(directory, memory, { verdict: markAt(history, memory.seq).verdict, walrus, blobId }),
        ];
      });
      return { memories, next: matching.length > query.limit ? (seqs.at(-1) ?? null) : null };
    },
  );
}

function* matchingSeqs(history: History, query: z.infer<typeof memoryQuerySchema>): Generator<number> {
  const newest = Math.min(history.marks.length, (query.before ?? Number.POSITIVE_INFINITY) - 1);
  for (let seq = newest; seq > 0; seq--) {
    const { category, verdict } = markAt(history, seq);
    if (category === (query.category ?? category) && verdict === (query.verdict ?? verdict)) yield seq;
  }
}
