import { blobsOf, isWalrusConfigured } from '@shadowright/memory';
import { type MemoryView, memoryPageSchema, memoryQuerySchema } from '@shadowright/shared/api';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { pageOf, standingAt } from '../views/memory-page.ts';
import { memoryView } from '../views/views.ts';
import { memoryAt } from '../wallets/precedents.ts';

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
      const state = { ...(await wallet.read()) };
      const { seqs, ...page } = pageOf(state, query);
      const [found, blobs] = await Promise.all([
        Promise.all(seqs.map((seq) => memoryAt(bus, wallet.address, seq))),
        usesWalrus ? blobsOf(bus, wallet.address, seqs) : undefined,
      ]);
      const memories = found.flatMap((memory): MemoryView[] => {
        if (!memory) return [];
        const blobId = blobs?.get(memory.seq) ?? null;
        const walrus = blobs ? (blobId ? 'stored' : 'pending') : 'off';
        return [memoryView(directory, memory, { ...standingAt(state, memory.seq), walrus, blobId })];
      });
      return { memories, ...page };
    },
  );
}
