import { InputError, type PolicyDocument, policyDocumentSchema } from '@shadowright/core';
import { type PolicyView, policyViewSchema } from '@shadowright/shared/api';
import type { Book } from '../book.ts';
import type { History } from '../history.ts';
import type { Permits } from '../permits.ts';
import { type Api, bookAt, walletParams } from './api.ts';

export function policyRoutes(api: Api, permits: Permits): void {
  const url = '/v1/wallets/:address/policy';
  const schema = { params: walletParams, response: { 200: policyViewSchema } };

  api.get(
    url,
    { config: { access: 'local' }, schema: { ...schema, summary: "A wallet's policy" } },
    async ({ params }) => policyView(await bookAt(permits, params)),
  );

  api.put(
    url,
    {
      config: { access: 'owner' },
      schema: { ...schema, summary: "Set a wallet's own policy", body: policyDocumentSchema },
    },
    async ({ params, body }) => setPolicy(await bookAt(permits, params), body),
  );

  api.delete(
    url,
    { config: { access: 'owner' }, schema: { ...schema, summary: "Go back to the operator's policy" } },
    async ({ params }) => setPolicy(await bookAt(permits, params), null),
  );
}

async function setPolicy(book: Book, own: PolicyDocument | null): Promise<PolicyView> {
  await book.write(({ ledger: { policySource }, history }) => {
    const known = policySource.own?.sameRecipient?.flat() ?? [];
    const stranger = own?.sameRecipient
      ?.flat()
      .find((address) => !known.includes(address) && !wasPaid(history, address));
    if (stranger)
      throw new InputError(
        `The policy is not valid. sameRecipient: the owner has not paid ${stranger} lately`,
      );
    return book.policyDraft({ file: policySource.file, fileReadAt: policySource.fileReadAt, own });
  });
  return policyView(book);
}

function wasPaid({ habits }: History, address: string): boolean {
  return Object.entries(habits).some(
    ([key, { targets }]) => key.startsWith('transfer') && targets.includes(address),
  );
}

async function policyView(book: Book): Promise<PolicyView> {
  const { ledger } = await book.read();
  return { own: ledger.policySource.own, effective: ledger.policy };
}
