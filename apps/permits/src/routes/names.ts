import { nameSchema, parseAddress, recipientsOf } from '@shadowright/core';
import { type NameList, nameListSchema } from '@shadowright/shared/api';
import { z } from 'zod';
import { type Api, HttpError, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import { type ControlsNeeds, noteControls } from '../wallets/controls.ts';
import { namesOf } from '../wallets/directory.ts';
import type { Wallet } from '../wallets/wallet.ts';

const MAX_NAMES = 500;

const namedParams = walletParams.extend({
  named: z.string().describe("A recipient's address, or the wallet's own"),
});

export function nameRoutes(api: Api, needs: ControlsNeeds & WalletAtNeeds): void {
  const { names } = needs.directory;
  const url = '/v1/wallets/:address/names';
  const config = { access: 'owner' } as const;
  const response = { 200: nameListSchema };

  const nameList = async (wallet: Wallet): Promise<NameList> => ({
    recipients: recipientsOf((await wallet.read()).history),
    names: namesOf(needs.directory, wallet.address),
  });

  api.get(
    url,
    { config, schema: { summary: "The owner's names for addresses", params: walletParams, response } },
    async ({ params }) => nameList(await walletAt(needs, params)),
  );

  api.put(
    `${url}/:named`,
    {
      config,
      schema: {
        summary: 'Name an address',
        params: namedParams,
        body: z.object({ name: nameSchema }),
        response,
      },
    },
    async ({ params, body: { name } }) => {
      const wallet = await walletAt(needs, params);
      const address = parseAddress(params.named);
      const others = Object.entries(namesOf(needs.directory, wallet.address)).filter(
        ([named]) => named !== address,
      );
      if (others.length >= MAX_NAMES) throw new HttpError(409, `A wallet can have ${MAX_NAMES} names.`);
      // A name stands in for its address in what the owner approves, so it must not stand for two.
      const [twin] =
        others.find(([, taken]) => taken.localeCompare(name, 'en', { sensitivity: 'base' }) === 0) ?? [];
      if (twin) throw new HttpError(409, `That is already the name of ${twin}.`);
      await names.put(wallet.address, address, { name });
      await noteControls(needs, wallet.address);
      return nameList(wallet);
    },
  );

  api.delete(
    `${url}/:named`,
    { config, schema: { summary: 'Remove a name', params: namedParams, response } },
    async ({ params }) => {
      const wallet = await walletAt(needs, params);
      await names.remove(wallet.address, parseAddress(params.named));
      await noteControls(needs, wallet.address);
      return nameList(wallet);
    },
  );
}
