import {
  InputError,
  type PolicyDocument,
  policyDraft,
  recipientsOf,
  writtenPolicySchema,
} from '@shadowright/core';
import { type PolicyView, policyViewSchema } from '@shadowright/shared/api';
import { inSmallestUnits } from '@shadowright/sui';
import { type Api, type WalletAtNeeds, walletAt, walletParams } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { coinFinder } from '../policy/find-coin.ts';
import type { Wallet } from '../wallets/wallet.ts';

export function policyRoutes(api: Api, needs: WalletAtNeeds & Needs<'bus' | 'network'>): void {
  const url = '/v1/wallets/:address/policy';
  const schema = { params: walletParams, response: { 200: policyViewSchema } };

  api.get(
    url,
    { config: { access: 'owner' }, schema: { ...schema, summary: "A wallet's policy" } },
    async ({ params }) => policyView(await walletAt(needs, params)),
  );

  api.put(
    url,
    {
      config: { access: 'owner' },
      schema: { ...schema, summary: "Set a wallet's own policy", body: writtenPolicySchema },
    },
    async ({ params, body }) =>
      setPolicy(await walletAt(needs, params), await inSmallestUnits(body, coinFinder(needs))),
  );

  api.delete(
    url,
    { config: { access: 'owner' }, schema: { ...schema, summary: "Go back to the operator's policy" } },
    async ({ params }) => setPolicy(await walletAt(needs, params), null),
  );
}

async function setPolicy(wallet: Wallet, own: PolicyDocument | null): Promise<PolicyView> {
  await wallet.write(({ ledger: { policy, policySource }, history }) => {
    const known = policySource.own?.sameRecipient?.flat() ?? [];
    const stranger = own?.sameRecipient
      ?.flat()
      .find((address) => !known.includes(address) && !recipientsOf(history).includes(address));
    if (stranger)
      throw new InputError(
        `The policy is not valid. sameRecipient: the owner has not paid ${stranger} lately`,
      );
    return policyDraft({ file: policySource.file, fileReadAt: policySource.fileReadAt, own }, policy);
  });
  return policyView(wallet);
}

async function policyView(wallet: Wallet): Promise<PolicyView> {
  const { ledger } = await wallet.read();
  return { own: ledger.policySource.own, effective: ledger.policy };
}
