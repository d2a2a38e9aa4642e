import { keyOf } from '@shadowright/bus';
import { networkSchema, toAddress } from '@shadowright/core';
import { type PermitEvent, permitEvents } from '@shadowright/shared';
import { type CheckView, checkAnswerSchema, checkListSchema } from '@shadowright/shared/api';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { check } from '../check/check.ts';
import { publishedKeys } from '../check/grant-token.ts';
import { checkDetailsSchema, revealDetails } from '../ledger/details.ts';
import type { Permits } from '../permits.ts';
import { actionView } from '../views.ts';
import { type Api, bookAt, walletParams } from './api.ts';

const checkRequestSchema = z.object({
  transaction: z.string().describe('Unsigned transaction bytes, in Base64'),
  network: networkSchema.optional().describe('If given, it must be the network that Shadowright is on'),
});

const keySetSchema = z.object({ keys: z.array(z.record(z.string(), z.unknown())) });

export function checkRoutes(api: Api, permits: Permits): void {
  const { bus, settings, grantKey } = permits;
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
    async ({ params, body }) => check(permits, await bookAt(permits, params), body),
  );

  api.get(
    '/v1/wallets/:address/checks',
    {
      config: { access: 'local' },
      schema: { summary: 'The latest checks', params: walletParams, response: { 200: checkListSchema } },
    },
    async ({ params, role }) => {
      const book = await bookAt(permits, params);
      const { recentChecks } = (await book.read()).ledger;
      const events = await Promise.all(
        recentChecks.map((entry) => bus.get(permitEvents, keyOf(book.wallet, entry))),
      );
      return { checks: events.flatMap((event) => checkView(permits, event, role === 'owner')) };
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

function checkView({ sealKeys }: Permits, event: PermitEvent | undefined, forOwner: boolean): CheckView[] {
  if (event?.type !== 'shadowright.permit.check') return [];
  const { entry, verdict, digest, codes } = event.data;
  const details = forOwner ? revealDetails(sealKeys.secret, event.data, checkDetailsSchema) : undefined;
  const action = details?.action ? actionView(details.action) : null;
  const reasons = details?.reasons ?? codes.map((code) => ({ code, message: code.replaceAll('-', ' ') }));
  return [{ entry, at: Date.parse(event.time), verdict, digest, action, reasons }];
}
