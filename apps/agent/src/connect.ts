import type { ClientWithCoreApi } from '@mysten/sui/client';
import type { Signer } from '@mysten/sui/cryptography';
import { SuiGraphQLClient } from '@mysten/sui/graphql';
import { type Network, Shadowright } from '@shadowright/client';
import { InputError } from '@shadowright/core';
import type { Pairing } from './pairing.ts';
import type { Options } from './settings.ts';

export interface Connection {
  shadowright: Shadowright;
  wallet: string;
  network: Network;
  client: ClientWithCoreApi;
}

/** Finds the token's wallet, and tells its owner the address that this agent signs with. */
export async function connect(pairing: Pairing, signer: Signer, { node }: Options): Promise<Connection> {
  for (const url of [pairing.url, node]) {
    if (url && !/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
      throw new InputError('--url and --node take an address such as https://example.org.');
  }
  const shadowright = new Shadowright(pairing);
  const [{ role, address: wallet }, { network }] = await Promise.all([
    shadowright.me(),
    shadowright.instance(),
  ]);
  if (role !== 'agent' || !wallet)
    throw new InputError(
      `That is the ${role}'s token, which can raise limits. Make an agent's token in the board, and use that.`,
    );
  if (signer.toSuiAddress() !== wallet) await shadowright.announceSpender(wallet, signer.toSuiAddress());
  const client = node ? new SuiGraphQLClient({ url: node, network }) : await shadowright.publicNode();
  return { shadowright, wallet, network, client };
}
