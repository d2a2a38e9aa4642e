import { isWalrusConfigured } from '@shadowright/memory';
import { CREDITS_KEY, credits } from '@shadowright/shared';
import { type Status, statusSchema } from '@shadowright/shared/api';
import type { Api } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { chainProblem } from '../wallets/chain-problem.ts';

export function statusRoutes(api: Api, needs: Needs<'bus' | 'directory' | 'env' | 'network'>): void {
  const { bus, directory, env, network } = needs;
  api.get(
    '/v1/status',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'The network, the credits, and messages set aside',
        response: { 200: statusSchema },
      },
    },
    async ({ caller: { wallet } }): Promise<Status> => {
      const statement = await bus.get(credits, CREDITS_KEY);
      const common = { network, walrus: isWalrusConfigured(env), chainProblem: chainProblem(statement) };
      const setAside = [...directory.setAside.values()];
      if (wallet === null) {
        const wallets = directory.watches.size;
        return {
          ...common,
          role: 'operator',
          wallets,
          credits: statement ?? null,
          setAside: setAside.slice(-100),
        };
      }
      return {
        ...common,
        role: 'owner',
        wallets: Number(directory.watches.has(wallet)),
        credits: null,
        setAside: setAside.filter(({ key }) => key.startsWith(wallet)).slice(-100),
      };
    },
  );
}
