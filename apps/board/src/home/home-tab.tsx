import './home.css';
import type { RequestList } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { LiveAllowances, needsOwner, useAllowances } from '../allowances/allowances.tsx';
import { useLive } from '../api/queries.ts';
import { Loaded } from '../ui/states.tsx';
import { useWallet } from '../wallet/context.ts';
import { Acts } from './acts.tsx';
import { Needs } from './needs.tsx';
import { Permissions } from './permissions.tsx';

/** What needs the owner, what their agent may do, and what it has done and spent. */
export function HomeTab(): ReactNode {
  const { path } = useWallet();
  const requests = useLive<RequestList>(`${path}/requests`);
  const allowances = useAllowances();
  // "Nothing needs you" must wait until everything that might has been heard from.
  const data = requests.data && allowances.data && { ...requests.data, ...allowances.data };
  return (
    <Loaded live={{ data, error: requests.error ?? allowances.error }} what="what needs you">
      {({ requests, allowances }) => (
        <>
          <Needs requests={requests} allowances={allowances} />
          <div className="halves">
            <Permissions requests={requests} />
            <div>
              <Acts />
              <LiveAllowances allowances={allowances.filter((allowance) => !needsOwner(allowance))} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
