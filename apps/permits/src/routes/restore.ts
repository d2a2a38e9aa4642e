import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '@shadowright/bus';
import { boardOf, foldBoard, type Memory } from '@shadowright/core';
import { isWalrusConfigured, recallThroughJudge } from '@shadowright/memory';
import { lessons, resolveWallet, restoreProgress } from '@shadowright/shared';
import { type RestoredBoard, restoredBoardSchema, restoreProgressSchema } from '@shadowright/shared/api';
import type { Book } from '../book.ts';
import type { Permits } from '../permits.ts';
import { type Api, HttpError, walletParams } from './api.ts';

export function restoreRoutes(api: Api, permits: Permits): void {
  const { bus, books, env } = permits;
  const walletAt = (address: string): Promise<string> => {
    if (isWalrusConfigured(env)) return resolveWallet(bus, address);
    throw new HttpError(
      409,
      'Walrus Memory is not configured. Set MEMWAL_PRIVATE_KEY and MEMWAL_ACCOUNT_ID.',
    );
  };

  api.post(
    '/v1/wallets/:address/restore',
    {
      config: { access: 'local' },
      schema: {
        summary: 'The board, rebuilt by a new client from Walrus Memory alone',
        params: walletParams,
        response: { 200: restoredBoardSchema },
      },
    },
    async ({ params }, reply) => {
      const wallet = await walletAt(params.address);
      // A restore that waits for points would otherwise go on to spend them for nobody.
      const left = new AbortController();
      reply.raw.once('close', () => left.abort(new HttpError(408, 'The caller left.')));
      const { memories, points } = await recallThroughJudge(
        bus,
        wallet,
        'restore',
        AbortSignal.any([left.signal, bus.signal]),
      );
      const book = await books.find(wallet);
      if (book) return { ...(await compare(permits, book, memories)), points };
      if (memories.length === 0) throw new HttpError(404, `Walrus Memory has no memories of ${wallet}.`);
      return { ...foldBoard(wallet, memories), identical: false, pending: 0, points };
    },
  );

  api.get(
    '/v1/wallets/:address/restore',
    {
      config: { access: 'local' },
      schema: {
        summary: 'How far a restore has come',
        params: walletParams,
        response: { 200: restoreProgressSchema },
      },
    },
    async ({ params }) => bus.ask(restoreProgress, { wallet: await walletAt(params.address) }),
  );
}

/** Policies are not on Walrus, so the memories are folded under the wallet's present one. */
async function compare(
  { bus }: Permits,
  book: Book,
  memories: readonly Memory[],
): Promise<Omit<RestoredBoard, 'points'>> {
  const { wallet } = book;
  const { tally, ledger } = await book.read();
  const board = foldBoard(wallet, memories, ledger.policy);
  const pending = Math.max(0, tally.memories - memories.length);
  // Where the running board has moved on, an equal hash shows that it was the same board at that memory.
  const isSameHistory =
    memories.at(-1)?.hash === (await bus.get(lessons, keyOf(wallet, memories.length)))?.hash;
  const identical =
    isSameHistory &&
    (memories.length > 0 || pending === 0) &&
    (pending > 0 || isDeepStrictEqual(board, boardOf(wallet, tally, ledger.policy)));
  return { ...board, identical, pending };
}
