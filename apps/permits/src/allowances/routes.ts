import {
  anyAddressSchema,
  InputError,
  type KnownAllowance,
  type Ledger,
  nextRoundOf,
} from '@shadowright/core';
import { readFunds } from '@shadowright/shared';
import {
  allowanceListSchema,
  allowanceOfferSchema,
  ownerTransactionSchema,
  topUpSchema,
} from '@shadowright/shared/api';
import { z } from 'zod';
import { type Api, HttpError, itemParams, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { type AllowanceListNeeds, allowanceList } from './list.ts';
import { spenders } from './streams.ts';
import { refreshAllowances, syncAllowances } from './sync.ts';
import { offerAllowance, revoking, toppingUp } from './transactions.ts';

const WALLET = '/v1/wallets/:address';
const config = { access: 'owner' } as const;

export function allowanceRoutes(api: Api, needs: AllowanceListNeeds & WalletAtNeeds): void {
  const { bus, clock } = needs;
  const listing = { params: walletParams, response: { 200: allowanceListSchema } };

  api.get(
    `${WALLET}/allowances`,
    {
      config,
      schema: {
        summary: 'The allowances that are live or wait for a signature, and who could spend',
        ...listing,
      },
    },
    async ({ params }) => allowanceList(needs, await walletAt(needs, params)),
  );

  api.post(
    `${WALLET}/allowances/refresh`,
    {
      config,
      schema: { summary: 'The same, after reading the chain, as when the owner has just signed', ...listing },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      await refreshAllowances(needs, wallet);
      await bus.ask(readFunds, { wallet: wallet.address });
      await syncAllowances(needs, wallet);
      return allowanceList(needs, wallet);
    },
  );

  api.post(
    `${WALLET}/chores/:id/allowance`,
    {
      config,
      schema: {
        summary: "The transaction that creates a hand-over's allowance, built afresh",
        params: itemParams,
        body: z.strictObject({ topUp: z.boolean().optional() }).nullish(),
        response: { 200: allowanceOfferSchema },
      },
    },
    async ({ params, body }) => {
      const wallet = await walletAt(needs, params);
      const { ledger } = await wallet.read();
      const handOver = Object.hasOwn(ledger.handOvers, params.id) ? ledger.handOvers[params.id] : undefined;
      const round = handOver && nextRoundOf(handOver, clock.now());
      const about = { chore: params.id, topUp: body?.topUp ?? true };
      const offer =
        handOver &&
        round &&
        (await offerAllowance(needs, wallet, { ...about, terms: handOver.terms, round: round.index }));
      if (!offer) throw new HttpError(409, 'This chore is not waiting for an allowance.');
      return offer;
    },
  );

  api.post(
    `${WALLET}/allowances/:id/revoke`,
    {
      config: { ...config, rateLimit: false },
      schema: {
        summary: 'The transaction that revokes an allowance',
        params: itemParams,
        response: { 200: ownerTransactionSchema },
      },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      return revoking(needs, wallet.address, [allowanceIn((await wallet.read()).ledger, params.id)]);
    },
  );

  api.post(
    `${WALLET}/allowances/:id/top-up`,
    {
      config,
      schema: {
        summary: 'The transaction that moves coins into the address balance that an allowance draws on',
        params: itemParams,
        response: { 200: topUpSchema },
      },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      const { ledger } = await wallet.read();
      return toppingUp(needs, wallet.address, ledger, allowanceIn(ledger, params.id).coin);
    },
  );

  api.put(
    `${WALLET}/spender`,
    {
      config: { access: 'agent' },
      schema: {
        summary: 'Announce the address that this agent signs with, for the owner to choose as a spender',
        params: walletParams,
        body: z.strictObject({ address: anyAddressSchema }),
        response: { 200: z.object({ address: z.string() }) },
      },
    },
    async ({ params, body, caller }) => {
      const { address: wallet } = await walletAt(needs, params);
      if (caller.role !== 'agent') throw new InputError("Announce a spender with the agent's own token.");
      await bus.put(spenders, `${wallet}.${caller.id}`, body);
      return body;
    },
  );
}

function allowanceIn({ allowances }: Ledger, id: string): KnownAllowance {
  const allowance = allowances.find((each) => each.id === id);
  if (!allowance) throw new HttpError(404, 'This wallet has no such allowance.');
  return allowance;
}
