import type { Draft, Ledger } from '@shadowright/core';
import { agentTokenSchema, boardViewSchema } from '@shadowright/shared/api';
import { type BoardNeeds, boardView } from '../views/board.ts';
import type { Access, Gate } from './access.ts';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from './api.ts';

interface Control {
  summary: string;
  access: Access;
  decide(ledger: Ledger): Draft | undefined;
}

const CONTROLS: Record<string, Control> = {
  pause: {
    summary: 'Stop all grants',
    access: 'local',
    decide: ({ paused }) => (paused ? undefined : { name: 'paused', cause: 'owner' }),
  },
  resume: {
    summary: 'Allow grants again',
    access: 'owner',
    decide: ({ paused }) => (paused ? { name: 'resumed' } : undefined),
  },
  renew: {
    summary: 'Start the term of every licence afresh',
    access: 'owner',
    decide: () => ({ name: 'renewed' }),
  },
};

export function controlRoutes(api: Api, needs: BoardNeeds & WalletAtNeeds, gate: Gate): void {
  for (const [name, { summary, access, decide }] of Object.entries(CONTROLS)) {
    api.post(
      `/v1/wallets/:address/${name}`,
      { config: { access }, schema: { summary, params: walletParams, response: { 200: boardViewSchema } } },
      async ({ params }) => {
        const wallet = await walletAt(needs, params);
        await wallet.write(({ ledger }) => decide(ledger));
        return boardView(needs, wallet);
      },
    );
  }

  api.post(
    '/v1/wallets/:address/token',
    {
      config: { access: 'owner' },
      schema: {
        summary: "A token for the wallet's agent",
        params: walletParams,
        response: { 200: agentTokenSchema },
      },
    },
    async ({ params }) => ({ token: gate.agentToken((await walletAt(needs, params)).address) }),
  );
}
