import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { type Bus, readNumbered } from '@shadowright/bus';
import { controlsOf, InputError, IntegrityError } from '@shadowright/core';
import {
  LICENCE_LIMITS,
  licenceFileSchema,
  readLicenceJson,
  refuseDelegateWallet,
  signLicence,
  verifyLicence,
  WalletStarter,
  writeLicenceJson,
} from '@shadowright/memory';
import { lessons, type ServiceContext } from '@shadowright/shared';
import { importAnswerSchema } from '@shadowright/shared/api';
import { z } from 'zod';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { namesOf } from '../wallets/directory.ts';

const importSchema = z.object({
  licence: z.unknown().describe('What the export route gave'),
  trust: z.string().describe('The public key that must have signed it'),
});

export async function portableRoutes(
  api: Api,
  needs: ServiceContext & Needs<'directory'> & WalletAtNeeds,
): Promise<void> {
  const { bus, clock, directory, network, env, keys } = needs;
  const licenceKey = keys.signingKey('licence-signing');

  api.get(
    '/v1/wallets/:address/export',
    {
      config: { access: 'owner' },
      schema: {
        summary: "A wallet's memories, opened seals and controls, signed",
        params: walletParams,
        response: { 200: licenceFileSchema },
      },
    },
    async ({ params }, reply) => {
      const wallet = await walletAt(needs, params);
      const { tally, ledger } = await wallet.read();
      if (tally.broken) throw new IntegrityError(`A broken history cannot be exported. ${tally.broken}`);
      if (!tally.head) throw new InputError('This wallet has no memories to export yet.');
      const { seq: count, hash: head } = tally.head;
      if (count > LICENCE_LIMITS.memories)
        throw new InputError(`A licence holds at most ${LICENCE_LIMITS.memories} memories.`);
      const facts = { network, wallet: wallet.address, exportedAt: clock.now(), count, head };
      const header = signLicence(licenceKey, facts, controlsOf(ledger, namesOf(directory, wallet.address)));
      const stream = Readable.from(writeLicenceJson(header, textsOf(bus, wallet.address, count)));
      // A stream bypasses the response's schema, which is there for the API's description.
      return reply.type('application/json').send(stream as never);
    },
  );

  // In a scope of its own, so that only this route's body is parsed as it arrives.
  await api.register(async (imports: Api) => {
    imports.removeAllContentTypeParsers();
    imports.addContentTypeParser('application/json', async (_: unknown, body: IncomingMessage) =>
      readLicenceJson(body.iterator({ destroyOnReturn: false }), 'licence').finally(() => body.resume()),
    );
    imports.post(
      '/v1/imports',
      {
        config: { access: 'operator' },
        schema: {
          summary: 'Start a wallet, paused and with its controls, from an export',
          body: importSchema,
          response: { 200: importAnswerSchema },
        },
      },
      async ({ body }) => {
        const licence = await verifyLicence(body.licence, { trust: body.trust });
        refuseDelegateWallet(env, licence.wallet);
        return {
          address: licence.wallet,
          memories: licence.count,
          controlsAsOf: licence.saved?.at ?? null,
          ...(await new WalletStarter(needs).import(licence)),
        };
      },
    );
  });
}

async function* textsOf(bus: Bus, wallet: string, count: number): AsyncGenerator<string> {
  let last = 0;
  for await (const { seq, text } of readNumbered(bus, lessons, wallet, 0, count)) {
    last = seq;
    yield text;
  }
  if (last < count) throw new IntegrityError(`Memory ${last + 1} is no longer on the bus.`);
}
