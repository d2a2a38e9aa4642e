import { createDAppKit, type DAppKit, type UiWallet, type UiWalletAccount } from '@mysten/dapp-kit-react';
import { SuiGraphQLClient } from '@mysten/sui/graphql';
import { Transaction } from '@mysten/sui/transactions';
import { instance } from '../api/instance.ts';

const { network, demo } = await instance();
/** The wallet standard knows no sandbox, and `localnet` is its name for a chain of one's own. */
const chain = network === 'sandbox' ? 'localnet' : network;

export const dAppKit: DAppKit<[typeof chain]> = createDAppKit({
  networks: [chain],
  // Transactions come built, and the wallet submits them. Only the demo's wallet ever calls this client.
  createClient: () => new SuiGraphQLClient({ network: chain, url: demo?.gatewayUrl ?? 'about:blank' }),
  // Registering Slush's web wallet would call its servers from every visitor's browser.
  slushWalletConfig: null,
  autoConnect: false,
  storage: null,
});

if (demo?.wallets.length) {
  const { registerDemoWallet } = await import('./demo-wallet.ts');
  registerDemoWallet(demo.wallets, dAppKit.getClient());
}

export interface Signer {
  wallet: UiWallet;
  account: UiWalletAccount;
}

/** Asks a wallet to show its accounts to this page. */
export async function signersOf(wallet: UiWallet): Promise<Signer[]> {
  const { accounts } = await dAppKit.connectWallet({ wallet });
  return accounts.map((account) => ({ wallet, account }));
}

/** A wallet that already shows this address to the page. */
export function knownSigner(address: string): Signer | undefined {
  const { wallet, account } = dAppKit.stores.$connection.get();
  if (wallet && account?.address === address) return { wallet, account };
  return dAppKit.stores.$wallets
    .get()
    .flatMap((wallet) => wallet.accounts.map((account) => ({ wallet, account })))
    .find(({ account }) => account.address === address);
}

async function connect({ wallet, account }: Signer): Promise<void> {
  const connected = dAppKit.stores.$connection.get();
  if (connected.wallet?.name !== wallet.name) await dAppKit.connectWallet({ wallet, account });
}

export async function signMessage(signer: Signer, text: string): Promise<string> {
  await connect(signer);
  const message = new TextEncoder().encode(text);
  return (await dAppKit.signPersonalMessage({ account: signer.account, message })).signature;
}

/** Gives the digest, once the wallet has signed these Base64 bytes and Sui has carried them out. */
export async function signAndExecute(signer: Signer, bytes: string): Promise<string> {
  await connect(signer);
  const transaction = Transaction.from(bytes);
  const result = await dAppKit.signAndExecuteTransaction({ account: signer.account, transaction });
  if (result.Transaction) return result.Transaction.digest;
  throw new Error(`Sui refused the transaction: ${result.FailedTransaction.status.error?.message}`);
}
