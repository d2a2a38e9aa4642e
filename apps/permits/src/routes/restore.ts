import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '@shadowright/bus';
import { boardOf, foldBoard, type Memory } from '@shadowright/core';
import { isWalrusConfigured, recallThroughJudge } from '@shadowright/memory';
import { lessons, resolveWallet, restoreProgress } from '@shadowright/shared';
import { type RestoredBoard, restoredBoardSchema, restoreProgressSchema } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { type Api, HttpError, walletParams } from './api.ts';

export function restoreRoutes(api: Api, needs: Needs<'bus' | 'wallets' | 'env'>): void {
  const { bus, wallets, env } = needs;
  const addressOf = (address: string): Promise<string> => {
    if (isWalrusConfigured(env)) return resolveWallet(bus, address);
    throw new HttpError(
      409,
      'Walrus Memory is not configured. Set MEMWAL_PRIVATE_KEY and MEMWAL_ACCOUNT_ID.',
    );
  };

  api.post(
    '/v1/wallets/:address/restore',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'The board, rebuilt by a new client from Walrus Memory alone',
        params: walletParams,
        response: { 200: restoredBoardSchema },
      },
    },
    async ({ params }, reply) => {
      const address = await addressOf(params.address);
      // A restore that waits for points would otherwise go on to spend them for nobody.
      const left = new AbortController();
      reply.raw.once('close', () => left.abort(new HttpError(408, 'The caller left.')));
      const { memories, points } = await recallThroughJudge(
        bus,
        address,
        'restore',
        AbortSignal.any([left.signal, bus.signal]),
      );
      const wallet = await wallets.find(address);
      if (wallet) return { ...(await compare(needs, wallet, memories)), points };
      if (memories.length === 0) throw new HttpError(404, `Walrus Memory has no memories of ${address}.`);
      return { ...foldBoard(address, memories), identical: false, pending: 0, points };
    },
  );

  api.get(
    '/v1/wallets/:address/restore',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'How far a restore has come',
        params: walletParams,
        response: { 200: restoreProgressSchema },
      },
    },
    async ({ params }) => bus.ask(restoreProgress, { wallet: await addressOf(params.address) }),
  );
}

/** Policies are not on Walrus, so the memories are folded under the wallet's present one. */
async function compare(
  { bus }: Needs<'bus'>,
  wallet: Wallet,
  memories: readonly Memory[],
): Promise<Omit<RestoredBoard, 'points'>> {
  const { address } = wallet;
  const { tally, ledger } = await wallet.read();
  const board = foldBoard(address, memories, ledger.policy);
  const pending = Math.max(0, tally.memories - memories.length);
  // Where the running board has moved on, an equal hash shows that it was the same board at that memory.
  const isSameHistory =
    memories.at(-1)?.hash === (await bus.get(lessons, keyOf(address, memories.length)))?.hash;
  const identical =
    isSameHistory &&
    (memories.length > 0 || pending === 0) &&
    (pending > 0 || isDeepStrictEqual(board, boardOf(address, tally, ledger.policy)));
  return { ...board, identical, pending };
}
