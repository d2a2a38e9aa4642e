import { isWalrusConfigured } from '@shadowright/memory';
import { CREDITS_KEY, credits } from '@shadowright/shared';
import { type Status, statusSchema } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import type { Api } from './api.ts';

export function statusRoutes(
  api: Api,
  { bus, directory, env, network }: Needs<'bus' | 'directory' | 'env' | 'network'>,
): void {
  api.get(
    '/v1/status',
    {
      config: { access: 'local' },
      schema: {
        summary: 'The network, the credits, and messages set aside',
        response: { 200: statusSchema },
      },
    },
    async ({ role }): Promise<Status> => ({
      network,
      role: role === 'owner' ? role : 'local',
      wallets: directory.watches.size,
      credits: (await bus.get(credits, CREDITS_KEY)) ?? null,
      walrus: isWalrusConfigured(env),
      setAside: [...directory.setAside.values()].slice(-100),
    }),
  );
}
