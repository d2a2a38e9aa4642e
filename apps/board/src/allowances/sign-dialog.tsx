import type { AllowanceOffer } from '@shadowright/shared/api';
import { PenLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePreview } from '../api/queries.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Choice } from '../ui/form.tsx';
import { Loading, Warning } from '../ui/states.tsx';
import { ActButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { Limits } from './allowances.tsx';
import { signAllowanceChange } from './sign-change.ts';

export function SignAllowanceDialog({ chore, onClose }: { chore: string; onClose(): void }): ReactNode {
  const wallet = useWallet();
  const route = `/chores/${chore}/allowance`;
  const { data: offer, error } = usePreview<AllowanceOffer>(wallet.path + route, {});
  const [topUp, setTopUp] = useState(true);
  const sign = (): Promise<void> => signAllowanceChange(wallet, route, { topUp }).then(onClose);
  return (
    <Dialog title="Sign the allowance" onClose={onClose}>
      {error && <Warning>{error.message}</Warning>}
      {!offer && !error && <Loading what="the allowance" />}
      {offer && (
        <>
          <p>
            An allowance lets your agent pay from your wallet with a key of its own. Yours stays with you.
          </p>
          <Limits {...offer} />
          {offer.topUp && (
            <Choice
              type="checkbox"
              checked={topUp}
              onChange={setTopUp}
              label={`Also make ${offer.topUp.text} available to it`}
            >
              An allowance draws only on your address balance, so this moves coins there. They remain yours.
            </Choice>
          )}
          <ActButton
            variant="primary"
            icon={PenLine}
            perform={sign}
            done="Signed. Your agent takes it from here."
          >
            Sign with my wallet
          </ActButton>
        </>
      )}
    </Dialog>
  );
}
