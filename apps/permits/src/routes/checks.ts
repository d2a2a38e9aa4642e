import { keyOf } from '@shadowright/bus';
import {
  checkDetailsSchema,
  networkSchema,
  type PermitEvent,
  revealDetails,
  toAddress,
} from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';
import { type CheckView, checkAnswerSchema, checkListSchema } from '@shadowright/shared/api';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type CheckNeeds, check } from '../check/check.ts';
import { publishedKeys } from '../check/grant-token.ts';
import type { Needs } from '../parts.ts';
import { actionView } from '../views/views.ts';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from './api.ts';

const checkRequestSchema = z.object({
  transaction: z.string().describe('Unsigned transaction bytes, in Base64'),
  network: networkSchema.optional().describe('If given, it must be the network that Shadowright is on'),
});

const keySetSchema = z.object({ keys: z.array(z.record(z.string(), z.unknown())) });

export function checkRoutes(api: Api, needs: CheckNeeds & WalletAtNeeds): void {
  const { bus, settings, grantKey } = needs;
  const byWallet = ({ params }: FastifyRequest): string =>
    toAddress((params as { address: string }).address) ?? 'name';

  api.post(
    '/v1/wallets/:address/check',
    {
      config: { access: 'agent', rateLimit: { max: settings.CHECKS_PER_MINUTE, keyGenerator: byWallet } },
      schema: {
        summary: 'May an agent sign this transaction?',
        params: walletParams,
        body: checkRequestSchema,
        response: { 200: checkAnswerSchema },
      },
    },
    async ({ params, body }) => check(needs, await walletAt(needs, params), body),
  );

  api.get(
    '/v1/wallets/:address/checks',
    {
      config: { access: 'local' },
      schema: { summary: 'The latest checks', params: walletParams, response: { 200: checkListSchema } },
    },
    async ({ params, role }) => {
      const wallet = await walletAt(needs, params);
      const { recentChecks } = (await wallet.read()).ledger;
      const events = await Promise.all(
        recentChecks.map((entry) => bus.get(permitEvents, keyOf(wallet.address, entry))),
      );
      return { checks: events.flatMap((event) => checkView(needs, event, role === 'owner')) };
    },
  );

  api.get(
    '/.well-known/jwks.json',
    {
      config: { access: 'open' },
      schema: { summary: 'The public key that signs grants', security: [], response: { 200: keySetSchema } },
    },
    async () => publishedKeys(grantKey),
  );
}

function checkView(
  { sealKeys }: Needs<'sealKeys'>,
  event: PermitEvent | undefined,
  forOwner: boolean,
): CheckView[] {
  if (event?.type !== 'shadowright.permit.check') return [];
  const { entry, verdict, digest, codes } = event.data;
  const details = forOwner ? revealDetails(sealKeys.secret, event.data, checkDetailsSchema) : undefined;
  const action = details?.action ? actionView(details.action) : null;
  const reasons = details?.reasons ?? codes.map((code) => ({ code, message: code.replaceAll('-', ' ') }));
  return [{ entry, at: Date.parse(event.time), verdict, digest, action, reasons }];
}
