import type { Signer } from '@mysten/sui/cryptography';
import { SuiGraphQLClient } from '@mysten/sui/graphql';
import { Transaction } from '@mysten/sui/transactions';
import { toBase64 } from '@mysten/sui/utils';
import type { Page } from 'playwright-core';

export interface TestWallet {
  /** Set it, and the owner turns down what the wallet asks. */
  refusing: boolean;
}

/** What a browser extension does: it registers by the wallet standard's events, and its key stays outside the page. */
export async function installWallet(page: Page, signer: Signer, gatewayUrl: string): Promise<TestWallet> {
  const wallet = { refusing: false };
  const client = new SuiGraphQLClient({ network: 'localnet', url: gatewayUrl });
  const expose = <Input>(name: string, sign: (input: Input) => Promise<unknown>): Promise<unknown> =>
    page.exposeFunction(name, (input: Input) => {
      if (wallet.refusing) throw new Error('User rejected the request.');
      return sign(input);
    });
  await expose('walletSigns', (message: number[]) => signer.signPersonalMessage(Uint8Array.from(message)));
  await expose('walletExecutes', async (json: string) => {
    const transaction = await Transaction.from(json).build();
    const { bytes, signature } = await signer.signTransaction(transaction);
    const result = await client.executeTransaction({
      transaction,
      signatures: [signature],
      include: { effects: true },
    });
    const { digest, effects } = result.Transaction ?? result.FailedTransaction;
    return { bytes, signature, digest, effects: toBase64(effects.bcs ?? new Uint8Array()) };
  });
  await page.addInitScript(`{
    const chains = ['sui:localnet'];
    const signing = {
      'sui:signPersonalMessage': { version: '1.1.0', signPersonalMessage: ({ message }) => walletSigns([...message]) },
      'sui:signTransaction': { version: '2.0.0', signTransaction: () => Promise.reject(new Error('Not needed.')) },
      'sui:signAndExecuteTransaction': {
        version: '2.0.0',
        signAndExecuteTransaction: async ({ transaction }) => walletExecutes(await transaction.toJSON()),
      },
    };
    const account = { address: '${signer.toSuiAddress()}', publicKey: new Uint8Array(), chains, features: Object.keys(signing) };
    const wallet = {
      version: '1.0.0', name: 'Test wallet', chains, accounts: [],
      icon: 'data:image/svg+xml;base64,' + btoa('<svg xmlns="http://www.w3.org/2000/svg"/>'),
      features: {
        'standard:connect': { version: '1.0.0', connect: async () => ({ accounts: (wallet.accounts = [account]) }) },
        'standard:events': { version: '1.0.0', on: () => () => {} },
        ...signing,
      },
    };
    addEventListener('wallet-standard:app-ready', ({ detail }) => detail.register(wallet));
  }`);
  return wallet;
}
