import './chores.css';
import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAllowances } from '../allowances/allowances.tsx';
import { SignAllowanceDialog } from '../allowances/sign-dialog.tsx';
import { redirectTo } from '../location.ts';
import { walletLink } from '../route.ts';
import { Empty, Loaded } from '../ui/states.tsx';
import { useSteady } from '../ui/steady.ts';
import { useWallet } from '../wallet/context.ts';
import { ChoreCard } from './chore-card.tsx';
import { useChores } from './chore-sentence.tsx';
import { HandOverDialog } from './hand-over-dialog.tsx';

export function ChoresTab({ query }: { query: URLSearchParams }): ReactNode {
  const { address } = useWallet();
  const chores = useChores();
  const allowances = useAllowances();
  const steady = useSteady(chores.data?.chores ?? [], ({ id }) => id);
  const data = chores.data && allowances.data && { chores: steady, allowances: allowances.data };
  const close = (): void => redirectTo(walletLink(address, 'chores'));
  return (
    <Loaded live={{ data, error: chores.error ?? allowances.error }} what="the chores">
      {({ chores, allowances }) => {
        const [handing, signing] = ['terms', 'allowance'].map((name) =>
          chores.find(({ id }) => id === query.get(name)),
        );
        return (
          <>
            {chores.length === 0 && (
              <div className="panel">
                <Empty icon={Repeat} title="No chores found yet">
                  A chore is something that you do again and again with a rhythm, such as paying the rent. One
                  appears here after a few rounds.
                </Empty>
              </div>
            )}
            {chores.map((chore) => (
              <ChoreCard
                key={chore.id}
                chore={chore}
                allowances={allowances.allowances.filter((one) => one.chore === chore.id)}
              />
            ))}
            {handing && (
              <HandOverDialog key={handing.id} chore={handing} allowances={allowances} onClose={close} />
            )}
            {signing && <SignAllowanceDialog chore={signing.id} onClose={close} />}
          </>
        );
      }}
    </Loaded>
  );
}
