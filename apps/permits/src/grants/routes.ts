import { liveGrants } from '@shadowright/core';
import { ownerTransactionSchema } from '@shadowright/shared/api';
import { cancellingTransaction } from '@shadowright/sui';
import { z } from 'zod';
import { type Api, HttpError, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { grantedBytes } from './held.ts';
import { releaseDeadGrants } from './release.ts';

export function grantRoutes(api: Api, needs: WalletAtNeeds & Needs<'sealKeys'>): void {
  api.post(
    '/v1/wallets/:address/grants/:digest/cancel',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'A transaction for the owner to sign, after which granted bytes cannot land',
        params: walletParams.extend({ digest: z.string() }),
        response: { 200: ownerTransactionSchema },
      },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      const held = async () =>
        liveGrants(await wallet.read()).filter(({ digest }) => digest === params.digest);
      const ownedRefs = await releaseDeadGrants(needs, wallet, await held());
      const [grant] = await held();
      if (!grant) throw new HttpError(404, 'No grant with this digest can still land.');
      const bytes = await grantedBytes(needs, wallet.address, grant);
      const transaction = bytes && (await cancellingTransaction(wallet.address, bytes, ownedRefs));
      if (transaction) return { transaction };
      throw new HttpError(
        409,
        'Nothing that this wallet signs can cancel these bytes. They stop counting once they land or expire.',
      );
    },
  );
}
