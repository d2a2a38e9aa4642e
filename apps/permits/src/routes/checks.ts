import { keyOf } from '@shadowright/bus';
import { checkDetailsSchema, networkSchema, type PermitEvent, revealDetails } from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';
import { type CheckView, checkAnswerSchema, checkListSchema } from '@shadowright/shared/api';
import { z } from 'zod';
import { type CheckNeeds, check } from '../check/check.ts';
import { publishedKeys } from '../grants/token.ts';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { actionView } from '../views/views.ts';

const checkRequestSchema = z.object({
  transaction: z.string().describe('Unsigned transaction bytes, in Base64'),
  network: networkSchema.optional().describe('If given, it must be the network that Shadowright is on'),
});

const keySetSchema = z.object({ keys: z.array(z.record(z.string(), z.unknown())) });

export function checkRoutes(api: Api, needs: CheckNeeds & WalletAtNeeds): void {
  const { bus, settings, grantKey } = needs;

  api.post(
    '/v1/wallets/:address/check',
    {
      config: { access: 'agent', rateLimit: { max: settings.CHECKS_PER_MINUTE } },
      schema: {
        summary: 'May an agent sign this transaction?',
        params: walletParams,
        body: checkRequestSchema,
        response: { 200: checkAnswerSchema },
      },
    },
    async ({ params, body, caller }) =>
      check(needs, await walletAt(needs, params), {
        ...body,
        caller: caller.id ?? caller.role,
      }),
  );

  api.get(
    '/v1/wallets/:address/checks',
    {
      config: { access: 'owner' },
      schema: { summary: 'The latest checks', params: walletParams, response: { 200: checkListSchema } },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      const { recentGrants, recentRefusals } = (await wallet.read()).ledger;
      const entries = [...recentGrants, ...recentRefusals.map(({ entry }) => entry)].sort((a, b) => b - a);
      const events = await Promise.all(
        entries.map((entry) => bus.get(permitEvents, keyOf(wallet.address, entry))),
      );
      return { checks: events.flatMap((event) => checkView(needs, event)) };
    },
  );

  api.get(
    '/.well-known/jwks.json',
    {
      config: { access: 'open' },
      schema: { summary: 'The public key that signs grants', response: { 200: keySetSchema } },
    },
    async () => publishedKeys(grantKey),
  );
}

function checkView({ sealKeys }: Needs<'sealKeys'>, event: PermitEvent | undefined): CheckView[] {
  if (event?.type !== 'shadowright.permit.check') return [];
  const { entry, verdict, digest } = event.data;
  const details = revealDetails(sealKeys.secret, event.data, checkDetailsSchema);
  const action = details.action ? actionView(details.action) : null;
  return [{ entry, at: Date.parse(event.time), verdict, digest, action, reasons: details.reasons }];
}
