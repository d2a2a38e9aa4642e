import { waitedSince } from '@shadowright/core';
import { boardViewSchema, predictionViewSchema } from '@shadowright/shared/api';
import { type DryRunNeeds, lastDryRun } from '../dry-runs/dry-run.ts';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { type BoardNeeds, boardView } from '../views/board.ts';
import { branchViews, dryRunView } from '../views/views.ts';
import { standingPrediction } from '../wallets/standing-prediction.ts';

export function walletRoutes(api: Api, needs: BoardNeeds & DryRunNeeds & WalletAtNeeds): void {
  const { clock, directory } = needs;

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
