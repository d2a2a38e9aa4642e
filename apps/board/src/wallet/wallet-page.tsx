import './wallet.css';
import type { BoardView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { useBoard } from '../api/queries.ts';
import { hasStatus } from '../api/request.ts';
import { Memories } from '../memories/memories.tsx';
import { Restore } from '../restore/restore.tsx';
import { type Route, WALLET_TABS, type WalletTab, walletLink } from '../route.ts';
import { Loaded } from '../ui/states.tsx';
import { Checks } from './checks.tsx';
import { Learning } from './learning.tsx';
import { Licences } from './licences.tsx';
import { Prediction } from './prediction.tsx';
import { Summary } from './summary.tsx';
import { UnknownWallet } from './unknown-wallet.tsx';
import { WalletHeading } from './wallet-heading.tsx';

const TAB_LABELS: Record<WalletTab, string> = {
  licences: 'Licences',
  memories: 'Memories',
  restore: 'Restore from Walrus',
};

export function WalletPage({ address, tab, query }: Extract<Route, { page: 'wallet' }>): ReactNode {
  const live = useBoard(address);
  if (hasStatus(live.error, 404)) return <UnknownWallet address={address} />;
  return (
    <Loaded live={live} what="this wallet">
      {(board) => (
        <>
          <WalletHeading board={board} />
          <nav className="tabs" aria-label="This wallet">
            {WALLET_TABS.map((name) => (
              <a key={name} href={walletLink(address, name)} aria-current={name === tab ? 'page' : undefined}>
                {TAB_LABELS[name]}
              </a>
            ))}
          </nav>
          {tab === 'licences' && <Overview board={board} />}
          {tab === 'memories' && <Memories board={board} query={query} />}
          {tab === 'restore' && <Restore board={board} />}
        </>
      )}
    </Loaded>
  );
}

function Overview({ board }: { board: BoardView }): ReactNode {
  return (
    <>
      <Summary board={board} />
      <Licences board={board} />
      <div className="pair">
        <Learning board={board} />
        <Prediction board={board} />
      </div>
      <Checks address={board.address} />
    </>
  );
}
