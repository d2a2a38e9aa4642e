import { readNumbered } from '@shadowright/bus';
import { IntegrityError } from '@shadowright/core';
import {
  licenceFileSchema,
  MAX_LICENCE_BYTES,
  refuseDelegateWallet,
  signLicence,
  verifyLicence,
  WalletStarter,
} from '@shadowright/memory';
import { lessons, type ServiceContext } from '@shadowright/shared';
import { importAnswerSchema } from '@shadowright/shared/api';
import { z } from 'zod';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from './api.ts';

const importSchema = z.object({
  licence: z.unknown().describe('What the export route gave'),
  trust: z.string().describe('The public key that must have signed it'),
});

export function portableRoutes(api: Api, needs: ServiceContext & WalletAtNeeds): void {
  const { bus, clock, network, env, keys } = needs;
  const licenceKey = keys.signingKey('licence-signing');

  api.get(
    '/v1/wallets/:address/export',
    {
      config: { access: 'owner' },
      schema: {
        summary: "A wallet's memories and opened seals, signed",
        params: walletParams,
        response: { 200: licenceFileSchema },
      },
    },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      const { tally } = await wallet.read();
      if (tally.broken) throw new IntegrityError(`A broken history cannot be exported. ${tally.broken}`);
      const memories = await Array.fromAsync(readNumbered(bus, lessons, wallet.address, 0, tally.memories));
      return signLicence(licenceKey, network, memories, clock.now());
    },
  );

  api.post(
    '/v1/imports',
    {
      config: { access: 'operator' },
      bodyLimit: MAX_LICENCE_BYTES,
      schema: {
        summary: 'Start a wallet, paused, from an export',
        body: importSchema,
        response: { 200: importAnswerSchema },
      },
    },
    async ({ body }) => {
      const licence = await verifyLicence(body.licence, body.trust);
      refuseDelegateWallet(env, licence.wallet);
      return {
        address: licence.wallet,
        memories: licence.count,
        ...(await new WalletStarter(needs).import(licence)),
      };
    },
  );
}
