import { agentTokenSchema, boardViewSchema } from '@shadowright/shared/api';
import { boardView } from '../board-view.ts';
import type { Draft } from '../ledger/draft.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Permits } from '../permits.ts';
import type { Access, Gate } from './access.ts';
import { type Api, bookAt, walletParams } from './api.ts';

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

export function controlRoutes(api: Api, permits: Permits, gate: Gate): void {
  for (const [name, { summary, access, decide }] of Object.entries(CONTROLS)) {
    api.post(
      `/v1/wallets/:address/${name}`,
      { config: { access }, schema: { summary, params: walletParams, response: { 200: boardViewSchema } } },
      async ({ params }) => {
        const book = await bookAt(permits, params);
        await book.write(({ ledger }) => decide(ledger));
        return boardView(permits, book);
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
    async ({ params }) => ({ token: gate.agentToken((await bookAt(permits, params)).wallet) }),
  );
}
