import { lazy, type ReactNode } from 'react';
import { request } from '../api/request.ts';
import { Store, useStore } from '../store.ts';
import { Address } from '../ui/address.tsx';
import { Boundary, downloaded } from '../ui/boundary.tsx';
import { Dialog } from '../ui/dialog.tsx';
import type { Signer } from './kit.ts';

// dApp Kit and the Sui SDK are larger than the rest of the page, which needs them only to sign.
export const SignerList = lazy(() => downloaded(import('./signer-list.tsx')));
const kit = (): Promise<typeof import('./kit.ts')> => downloaded(import('./kit.ts'));

const wanted = new Store<(PromiseWithResolvers<Signer> & { address: string }) | null>(null);

function askForSigner(address: string): Promise<Signer> {
  const asking = { address, ...Promise.withResolvers<Signer>() };
  wanted.set(asking);
  return asking.promise.finally(() => wanted.set(null));
}

export async function signMessage(signer: Signer, text: string): Promise<string> {
  return (await kit()).signMessage(signer, text);
}

/** Fetches the unsigned bytes that a route prepares. */
export function prepared(path: string, json?: object): () => Promise<string> {
  return async () => (await request<{ transaction: string }>(path, { method: 'POST', json })).transaction;
}

/** Has the owner's wallet sign and submit a transaction, which is fetched only once the wallet is at hand. */
export async function signAndSubmit(address: string, fetchBytes: () => Promise<string>): Promise<string> {
  const { knownSigner, signAndExecute } = await kit();
  const signer = knownSigner(address) ?? (await askForSigner(address));
  return signAndExecute(signer, await fetchBytes());
}

export function SignerDialog(): ReactNode {
  const asking = useStore(wanted);
  return (
    asking && (
      <Dialog
        title="Connect your wallet"
        onClose={() => asking.reject(new Error('No wallet was connected.'))}
      >
        <p>
          This needs the signature of <Address>{asking.address}</Address>
        </p>
        <Boundary what="your wallets">
          <SignerList address={asking.address} onChoose={asking.resolve} />
        </Boundary>
      </Dialog>
    )
  );
}
