import './signing.css';
import { useWallets } from '@mysten/dapp-kit-react';
import { ChevronRight, WalletMinimal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAct } from '../api/act.ts';
import { Avatar } from '../ui/avatar.tsx';
import { Button } from '../ui/button.tsx';
import { Empty, Problem } from '../ui/states.tsx';
import { Id, useWalletName } from '../ui/text.tsx';
import { dAppKit, type Signer, signersOf } from './kit.ts';

interface Props {
  /** Only this address will do. */
  address?: string;
  onChoose(signer: Signer): unknown;
}

/** The Sui wallets in this browser, and then the chosen one's accounts if it has several. */
export default function SignerList({ address, onChoose }: Props): ReactNode {
  const wallets = useWallets({ dAppKit });
  const [several, setSeveral] = useState<Signer[]>();
  const choose = useAct(async (choice: Signer | Signer['wallet']) => {
    if ('account' in choice) return onChoose(choice);
    const signers = (await signersOf(choice)).filter(
      ({ account }) => !address || account.address === address,
    );
    if (!signers[0]) throw new Error(`${choice.name} does not have this account open. Switch to it there.`);
    return signers.length > 1 ? setSeveral(signers) : onChoose(signers[0]);
  });

  if (wallets.length === 0) {
    return (
      <Empty icon={WalletMinimal} title="No Sui wallet in this browser">
        On a phone, open this page in your wallet app’s own browser. On a computer, add your wallet’s
        extension.
      </Empty>
    );
  }
  return (
    <div className="signers">
      {several
        ? several.map((signer) => (
            <Choice key={signer.account.address} busy={choose.busy} onClick={() => choose.run(signer)}>
              <Account {...signer} />
            </Choice>
          ))
        : wallets.map((wallet) => (
            <Choice key={wallet.name} busy={choose.busy} onClick={() => choose.run(wallet)}>
              <img src={wallet.icon} alt="" width={36} height={36} />
              <strong>{wallet.name}</strong>
            </Choice>
          ))}
      <p className="small" role="status">
        {choose.pending && 'Waiting for your wallet…'}
      </p>
      <Problem error={choose.error} />
      {several && (
        <Button variant="quiet" onClick={() => setSeveral(undefined)}>
          Use another wallet
        </Button>
      )}
    </div>
  );
}

function Choice(props: { busy: boolean; onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      className="button signer"
      aria-disabled={props.busy}
      onClick={props.busy ? undefined : props.onClick}
    >
      {props.children}
      <ChevronRight />
    </button>
  );
}

function Account({ account: { address, label } }: Signer): ReactNode {
  return (
    <>
      <Avatar address={address} />
      <span>
        <strong>{useWalletName({ address, name: label ?? null })}</strong> {label && <Id>{address}</Id>}
      </span>
    </>
  );
}
