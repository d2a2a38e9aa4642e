import { isSuiName, waitedSince } from '@shadowright/core';
import { pollDelay, resolveWallet, unwatched, watches } from '@shadowright/shared';
import {
  boardViewSchema,
  predictionViewSchema,
  walletListQuerySchema,
  walletListSchema,
  watchAnswerSchema,
} from '@shadowright/shared/api';
import { z } from 'zod';
import { type DryRunNeeds, lastDryRun } from '../dry-runs/dry-run.ts';
import { type BoardNeeds, boardView, walletList } from '../views/board.ts';
import { branchViews, dryRunView } from '../views/views.ts';
import { standingPrediction } from '../wallets/standing-prediction.ts';
import { untilWatched, type WatchNeeds, watchWallet } from '../wallets/watch.ts';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from './api.ts';

export function walletRoutes(api: Api, needs: BoardNeeds & DryRunNeeds & WalletAtNeeds & WatchNeeds): void {
  const { bus, clock, directory } = needs;

  api.get(
    '/v1/wallets',
    {
      config: { access: 'operator' },
      schema: {
        summary: 'The watched wallets',
        querystring: walletListQuerySchema,
        response: { 200: walletListSchema },
      },
    },
    async ({ query }) => walletList(needs, query),
  );

  api.post(
    '/v1/wallets',
    {
      config: { access: 'operator' },
      schema: {
        summary: 'Start watching a wallet',
        body: walletParams,
        response: { 200: watchAnswerSchema },
      },
    },
    async ({ body }) => {
      const wallet = await resolveWallet(needs.bus, body.address);
      const label = isSuiName(body.address) ? body.address.trim().toLowerCase() : null;
      const name = await watchWallet(needs, wallet, label);
      await untilWatched(needs, wallet);
      const plan = await bus.ask(pollDelay, { wallet }).catch(() => undefined);
      return { address: wallet, name, delayMs: plan?.delayMs ?? null };
    },
  );

  api.delete(
    '/v1/wallets/:address',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'Stop watching a wallet, and keep its memories',
        params: walletParams,
        response: { 200: z.object({ address: z.string() }) },
      },
    },
    async ({ params }) => {
      const { address: wallet } = await walletAt(needs, params);
      await bus.put(unwatched, wallet, { wallet });
      await bus.remove(watches, wallet);
      directory.watches.delete(wallet);
      return { address: wallet };
    },
  );

  api.get(
    '/v1/wallets/:address/board',
    {
      config: { access: 'agent' },
      schema: { summary: "A wallet's licences", params: walletParams, response: { 200: boardViewSchema } },
    },
    async ({ params }) => boardView(needs, await walletAt(needs, params)),
  );

  api.get(
    '/v1/wallets/:address/prediction',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'The standing prediction, unsealed, and the latest dry run',
        params: walletParams,
        response: { 200: predictionViewSchema },
      },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      const { tally, ledger } = await wallet.read();
      const [sealed, dryRun] = await Promise.all([
        standingPrediction(needs, wallet.address, tally),
        lastDryRun(needs, wallet.address, ledger.lastDryRun),
      ]);
      const waitedMs = waitedSince(tally, clock.now());
      return {
        prediction: sealed ? { ...sealed, branches: branchViews(sealed.prediction, waitedMs) } : null,
        dryRun: dryRun ? dryRunView(directory, dryRun) : null,
      };
    },
  );
}
