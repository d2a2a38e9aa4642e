import { overviewSchema } from '@shadowright/shared/api';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { type OverviewNeeds, overviewOf } from './overview.ts';

export function overviewRoutes(api: Api, needs: OverviewNeeds & WalletAtNeeds): void {
  api.get(
    '/v1/wallets/:address/overview',
    {
      // It shows the standing prediction, so it is not for agents.
      config: { access: 'owner' },
      schema: {
        summary: 'What needs the owner, what their agent may do, and what it has done',
        params: walletParams,
        response: { 200: overviewSchema },
      },
    },
    async ({ params }) => overviewOf(needs, await walletAt(needs, params)),
  );
}
