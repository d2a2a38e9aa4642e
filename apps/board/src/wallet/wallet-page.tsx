import './wallet.css';
import type { BoardView, NameList, Overview } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { SELDOM, useLive } from '../api/queries.ts';
import { hasStatus } from '../api/request.ts';
import { ChoresTab } from '../chores/chores-tab.tsx';
import { HomeTab } from '../home/home-tab.tsx';
import { LicencesTab } from '../licences/licences-tab.tsx';
import { Memories } from '../memories/memories.tsx';
import { Restore } from '../restore/restore.tsx';
import type { Route, WalletTab } from '../route.ts';
import { SettingsTab } from '../settings/settings-tab.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { Loaded } from '../ui/states.tsx';
import { WalletContext } from './context.ts';
import { Tabs } from './tabs.tsx';
import { UnknownWallet } from './unknown-wallet.tsx';
import { WalletHeading } from './wallet-heading.tsx';

const TABS: Record<WalletTab, (props: { query: URLSearchParams }) => ReactNode> = {
  home: HomeTab,
  chores: ChoresTab,
  licences: LicencesTab,
  memories: Memories,
  restore: Restore,
  settings: SettingsTab,
};

export function WalletPage({ address, tab, query }: Extract<Route, { page: 'wallet' }>): ReactNode {
  const path = `/wallets/${address}`;
  const board = useLive<BoardView>(`${path}/board`);
  const overview = useLive<Overview>(`${path}/overview`);
  const names = useLive<NameList>(`${path}/names`, SELDOM);
  if (hasStatus(board.error, 404)) return <UnknownWallet address={address} />;
  const data = board.data &&
    overview.data &&
    names.data && { address, path, board: board.data, overview: overview.data, ...names.data };
  const Tab = TABS[tab];
  return (
    <Loaded live={{ data, error: board.error ?? overview.error ?? names.error }} what="this wallet">
      {(wallet) => (
        <WalletContext value={wallet}>
          <WalletHeading />
          <Tabs tab={tab} />
          <Boundary key={tab} what="this page">
            <Tab query={query} />
          </Boundary>
        </WalletContext>
      )}
    </Loaded>
  );
}
