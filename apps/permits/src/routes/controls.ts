import type { Draft, Ledger } from '@shadowright/core';
import { controlAnswerSchema } from '@shadowright/shared/api';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { type BoardNeeds, boardView } from '../views/board.ts';
import { pauseOf, warningOnResume } from '../wallets/pause.ts';

interface Control {
  summary: string;
  decide(ledger: Ledger): Draft | undefined;
}

const CONTROLS: Record<string, Control> = {
  pause: {
    summary: 'Stop all grants',
    decide: ({ paused }) => (paused ? undefined : { name: 'paused', cause: 'owner' }),
  },
  resume: {
    summary: 'Allow grants again',
    decide: ({ paused }) => (paused ? { name: 'resumed' } : undefined),
  },
  renew: {
    summary: 'Start the term of every licence afresh',
    decide: () => ({ name: 'renewed' }),
  },
};

export function controlRoutes(api: Api, needs: BoardNeeds & WalletAtNeeds): void {
  for (const [name, { summary, decide }] of Object.entries(CONTROLS)) {
    // Pausing has no rate limit, so that it works even for a token that has reached it.
    const config = { access: 'owner', ...(name === 'pause' && { rateLimit: false }) } as const;
    api.post(
      `/v1/wallets/:address/${name}`,
      { config, schema: { summary, params: walletParams, response: { 200: controlAnswerSchema } } },
      async ({ params }) => {
        const wallet = await walletAt(needs, params);
        let warning: string | undefined;
        await wallet.write(async ({ ledger }) => {
          const draft = decide(ledger);
          if (draft?.name === 'resumed')
            warning = warningOnResume(await pauseOf(needs.bus, wallet.address, ledger));
          return draft;
        });
        return { ...(await boardView(needs, wallet)), warning };
      },
    );
  }
}
