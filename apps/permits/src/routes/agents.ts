import { nameSchema } from '@shadowright/core';
import { agentListSchema, idAnswerSchema, newAgentSchema } from '@shadowright/shared/api';
import { z } from 'zod';
import { type Api, HttpError, itemParams, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';

const MAX_AGENTS = 20;

const listed = <Agent extends { name: string | null }>(agent: Agent) => ({
  ...agent,
  name: agent.name ?? '',
});

export function agentRoutes(api: Api, needs: Needs<'credentials'> & WalletAtNeeds): void {
  const { credentials } = needs;
  const url = '/v1/wallets/:address/agents';

  api.get(
    url,
    {
      config: { access: 'owner' },
      schema: {
        summary: 'The agents that have a token',
        params: walletParams,
        response: { 200: agentListSchema },
      },
    },
    async ({ params }) => {
      const { address } = await walletAt(needs, params);
      return { agents: (await credentials.list(address, 'agent')).map(listed) };
    },
  );

  api.post(
    url,
    {
      config: { access: 'owner', rateLimit: { max: 60 } },
      schema: {
        summary: 'Give an agent a token of its own',
        params: walletParams,
        body: z.object({ name: nameSchema }),
        response: { 200: newAgentSchema },
      },
    },
    async ({ params, body: { name } }) => {
      const wallet = await walletAt(needs, params);
      if ((await credentials.list(wallet.address, 'agent')).length >= MAX_AGENTS)
        throw new HttpError(409, `A wallet can have ${MAX_AGENTS} agents. Revoke one first.`);
      const agent = credentials.draft({ role: 'agent', wallet: wallet.address, name, expiresAt: null });
      // The event comes first, so that no token exists of which the owner was not told.
      await wallet.write(() => ({ name: 'agent-added', agent: agent.id, details: { name } }));
      return { ...agent, name, token: await credentials.issue(agent) };
    },
  );

  api.delete(
    `${url}/:id`,
    {
      config: { access: 'owner', rateLimit: false },
      schema: { summary: "Revoke an agent's token", params: itemParams, response: { 200: idAnswerSchema } },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      const agent = (await credentials.list(wallet.address, 'agent')).find(({ id }) => id === params.id);
      if (!agent) throw new HttpError(404, 'The wallet has no such agent.');
      await credentials.revoke(agent);
      await wallet.write(() => ({ name: 'agent-revoked', agent: agent.id, details: { name: agent.name } }));
      return agent;
    },
  );
}
