import { InputError, isSuiName } from '@shadowright/core';
import { pendingStarts, pollDelay, resolveWallet } from '@shadowright/shared';
import {
  forgetAnswerSchema,
  walletListQuerySchema,
  walletListSchema,
  watchAnswerSchema,
} from '@shadowright/shared/api';
import { z } from 'zod';
import { refuseOtherWallet } from '../access/gate.ts';
import { type Api, HttpError, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { type BoardNeeds, walletList } from '../views/board.ts';
import { nameOf } from '../wallets/directory.ts';
import { forgetWallet } from '../watching/forget.ts';
import { questionAbout } from '../watching/short-address.ts';
import { untilWatched, unwatchWallet, type WatchNeeds, watchWallet } from '../watching/watch.ts';
import { watchRefusal } from '../watching/who-may-watch.ts';

export function watchingRoutes(api: Api, needs: BoardNeeds & WalletAtNeeds & WatchNeeds): void {
  const { bus, directory } = needs;

  api.get(
    '/v1/wallets',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'The watched wallets; for an owner, their own',
        querystring: walletListQuerySchema,
        response: { 200: walletListSchema },
      },
    },
    async ({ caller, query }) => walletList(needs, caller, query),
  );

  api.post(
    '/v1/wallets',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'Start watching a wallet',
        body: walletParams,
        response: { 200: watchAnswerSchema },
      },
    },
    async ({ caller, body }) => {
      refuseOtherWallet(caller, body.address);
      const refusal = await watchRefusal(needs, caller);
      if (refusal) throw new HttpError(403, refusal);
      const question = questionAbout(body.address);
      if (question) throw new InputError(question);

      const address = await resolveWallet(bus, body.address);
      await watchWallet(needs, address, isSuiName(body.address) ? body.address.trim().toLowerCase() : null);
      await untilWatched(needs, address);
      const plan = await bus.ask(pollDelay, { wallet: address }).catch(() => undefined);
      const waiting = !directory.watches.has(address);
      return { address, name: nameOf(directory, address), delayMs: plan?.delayMs ?? null, waiting };
    },
  );

  api.delete(
    '/v1/wallets/:address',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'Stop watching a wallet, and keep its memories or forget it',
        params: walletParams,
        querystring: z.strictObject({
          forget: z.stringbool().optional().describe('Also delete all that is held about it'),
        }),
        response: { 200: forgetAnswerSchema },
      },
    },
    async ({ caller, params, query }) => {
      if (query.forget) {
        const address = await resolveWallet(bus, params.address);
        // One that waits for Walrus, or is being forgotten, has no board.
        if (!needs.forgotten.find(address) && !(await bus.get(pendingStarts, address)))
          await walletAt(needs, { address });
        return { address, forgotten: await forgetWallet(needs, address, caller) };
      }
      const { address } = await walletAt(needs, params);
      await unwatchWallet(needs, address, caller);
      return { address };
    },
  );
}
