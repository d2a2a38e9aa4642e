import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '@shadowright/bus';
import {
  asConfirmed,
  boardOf,
  EMPTY_LEDGER,
  EMPTY_TALLY,
  lapseOf,
  newWalletState,
  type Tally,
  tallyMemory,
} from '@shadowright/core';
import { isWalrusConfigured, recallThroughJudge } from '@shadowright/memory';
import { lessons, resolveWallet, restoreProgress } from '@shadowright/shared';
import { type RestoredBoard, restoredBoardSchema, restoreProgressSchema } from '@shadowright/shared/api';
import { type Api, HttpError, walletAt, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';

export function restoreRoutes(api: Api, needs: Needs<'bus' | 'clock' | 'wallets' | 'env'>): void {
  const { bus, clock, wallets, env } = needs;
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
    async ({ params, caller }, reply) => {
      const address = await addressOf(params.address);
      // Anyone can sign in, and must not spend the account's points on a wallet that is not watched.
      if (caller.role !== 'operator') await walletAt(needs, params);
      // A restore that waits for points would otherwise go on to spend them for nobody.
      const left = new AbortController();
      reply.raw.once('close', () => left.abort(new HttpError(408, 'The caller left.')));
      const signal = AbortSignal.any([left.signal, bus.signal]);
      const wallet = await wallets.find(address);
      const { policy, confirmed } = (await wallet?.read())?.ledger ?? EMPTY_LEDGER;
      let tally = EMPTY_TALLY;
      const { points } = await recallThroughJudge(
        bus,
        { wallet: address, purpose: 'restore', signal },
        (memory) => {
          tally = tallyMemory(tally, asConfirmed(memory, confirmed), policy);
        },
      );
      if (!wallet && tally.memories === 0)
        throw new HttpError(404, `Walrus Memory has no memories of ${address}.`);
      const running = await wallet?.read();
      const restored = { ...(running ?? newWalletState()), tally };
      const board = boardOf(address, tally, policy);
      const at = clock.now();
      return {
        ...board,
        ...(running ? await compare(needs, address, tally, running.tally) : { identical: false, pending: 0 }),
        licences: board.licences.map((licence) => ({
          ...licence,
          lapse: lapseOf(restored, licence.category, at),
        })),
        paused: running?.ledger.paused ?? true,
        at,
        points,
      };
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

async function compare(
  { bus }: Needs<'bus'>,
  address: string,
  restored: Tally,
  running: Tally,
): Promise<Pick<RestoredBoard, 'identical' | 'pending'>> {
  const pending = Math.max(0, running.memories - restored.memories);
  // Where the running board has moved on, an equal hash shows that it was the same board at that memory.
  const isSameHistory =
    restored.head?.hash === (await bus.get(lessons, keyOf(address, restored.memories)))?.hash;
  const isSameBoard = pending > 0 ? restored.memories > 0 : isDeepStrictEqual(restored, running);
  return { identical: isSameHistory && isSameBoard, pending };
}
