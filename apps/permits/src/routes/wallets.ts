import { isSuiName } from '@shadowright/core';
import { pollDelay, resolveWallet, unwatched, watches } from '@shadowright/shared';
import {
  boardViewSchema,
  predictionViewSchema,
  walletListQuerySchema,
  walletListSchema,
  watchAnswerSchema,
} from '@shadowright/shared/api';
import { z } from 'zod';
import { boardView, walletList } from '../board-view.ts';
import { lastDryRun } from '../dry-run.ts';
import type { Permits } from '../permits.ts';
import { standingPrediction, waitedSince } from '../standing-prediction.ts';
import { branchViews, dryRunView } from '../views.ts';
import { untilWatched, watchWallet } from '../watch.ts';
import { type Api, bookAt, walletParams } from './api.ts';

export function walletRoutes(api: Api, permits: Permits): void {
  const { bus, clock, directory } = permits;

  api.get(
    '/v1/wallets',
    {
      config: { access: 'local' },
      schema: {
        summary: 'The watched wallets',
        querystring: walletListQuerySchema,
        response: { 200: walletListSchema },
      },
    },
    async ({ query }) => walletList(permits, query),
  );

  api.post(
    '/v1/wallets',
    {
      config: { access: 'local' },
      schema: {
        summary: 'Start watching a wallet',
        body: walletParams,
        response: { 200: watchAnswerSchema },
      },
    },
    async ({ body }) => {
      const wallet = await resolveWallet(permits.bus, body.address);
      const label = isSuiName(body.address) ? body.address.trim().toLowerCase() : null;
      const name = await watchWallet(permits, wallet, label);
      await untilWatched(permits, wallet);
      const plan = await bus.ask(pollDelay, { wallet }).catch(() => undefined);
      return { address: wallet, name, delayMs: plan?.delayMs ?? null };
    },
  );

  api.delete(
    '/v1/wallets/:address',
    {
      config: { access: 'local' },
      schema: {
        summary: 'Stop watching a wallet, and keep its memories',
        params: walletParams,
        response: { 200: z.object({ address: z.string() }) },
      },
    },
    async ({ params }) => {
      const { wallet } = await bookAt(permits, params);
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
    async ({ params }) => boardView(permits, await bookAt(permits, params)),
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
      const book = await bookAt(permits, params);
      const { tally, ledger } = await book.read();
      const [sealed, dryRun] = await Promise.all([
        standingPrediction(permits, book.wallet, tally),
        lastDryRun(permits, book.wallet, ledger.lastDryRun),
      ]);
      const waitedMs = waitedSince(tally, clock.now());
      return {
        prediction: sealed ? { ...sealed, branches: branchViews(sealed.prediction, waitedMs) } : null,
        dryRun: dryRun ? dryRunView(directory, dryRun) : null,
      };
    },
  );
}
