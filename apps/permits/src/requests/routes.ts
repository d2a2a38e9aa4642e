import { ownerTransactionSchema, requestListSchema, requestViewSchema } from '@shadowright/shared/api';
import { z } from 'zod';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { type AnswerNeeds, answerRequest, requestIn, transactionToSign } from './answer.ts';
import { type RequestViewNeeds, requestView } from './view.ts';

const params = walletParams.extend({ id: z.string().max(40) });

const ANSWERS = [
  ['approve', 'approved', 'Allow a request once, or say that bytes which landed were yours'],
  [
    'decline',
    'declined',
    'Decline a request, or say that bytes which landed were not yours, which pauses the wallet',
  ],
] as const;

export function requestRoutes(api: Api, needs: AnswerNeeds & RequestViewNeeds & WalletAtNeeds): void {
  api.get(
    '/v1/wallets/:address/requests',
    {
      config: { access: 'agent' },
      schema: {
        summary: 'What the owner has been asked',
        params: walletParams,
        response: { 200: requestListSchema },
      },
    },
    async ({ params, caller }) => {
      const wallet = await walletAt(needs, params);
      const viewing = {
        wallet: wallet.address,
        state: await wallet.read(),
        forOwner: caller.role !== 'agent',
      };
      const views = viewing.state.ledger.requests
        .toReversed()
        .map((request) => requestView(needs, viewing, request));
      return { requests: await Promise.all(views) };
    },
  );

  for (const [name, answer, summary] of ANSWERS) {
    api.post(
      `/v1/wallets/:address/requests/:id/${name}`,
      { config: { access: 'owner' }, schema: { summary, params, response: { 200: requestViewSchema } } },
      async ({ params }) => {
        const wallet = await walletAt(needs, params);
        await answerRequest(needs, wallet, params.id, answer);
        const state = await wallet.read();
        return requestView(
          needs,
          { wallet: wallet.address, state, forOwner: true },
          requestIn(state, params.id),
        );
      },
    );
  }

  api.post(
    '/v1/wallets/:address/requests/:id/transaction',
    {
      config: { access: 'owner' },
      schema: {
        summary: "A request's transaction, for the owner to sign",
        params,
        response: { 200: ownerTransactionSchema },
      },
    },
    async ({ params }) => ({
      transaction: await transactionToSign(needs, await walletAt(needs, params), params.id),
    }),
  );
}
