import './wallets.css';
import type { WalletList } from '@shadowright/shared/api';
import { keepPreviousData } from '@tanstack/react-query';
import { Search, SearchX, Wallet } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLive } from '../api/queries.ts';
import { withQuery } from '../route.ts';
import { PageHeading, Panel } from '../ui/layout.tsx';
import { Pager } from '../ui/pager.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { count, number } from '../words/format.ts';
import { HowItWorks } from './how-it-works.tsx';
import { WalletTable } from './wallet-table.tsx';
import { WatchForm } from './watch-form.tsx';

const PAGE_SIZE = 25;

export function WalletsPage(): ReactNode {
  const [{ search, offset }, setView] = useState({ search: '', offset: 0 });
  const path = withQuery('/wallets', { search: search.trim(), offset, limit: PAGE_SIZE });
  const live = useLive<WalletList>(path, { placeholderData: keepPreviousData });
  const turnTo = (start: number) => (): void => setView({ search, offset: start });

  const searchBox = (
    <label className="search">
      <Search />
      <input
        type="search"
        className="maskable"
        aria-label="Search wallets"
        placeholder="Search by name or address"
        maxLength={200}
        value={search}
        onChange={(event) => setView({ search: event.target.value, offset: 0 })}
      />
    </label>
  );
  return (
    <>
      <PageHeading title="Licence Board" aside={<WatchForm />}>
        What an agent has earned the right to do alone with each wallet. Everything else needs the owner’s
        signature.
      </PageHeading>
      <Panel title="Watched wallets" aside={searchBox}>
        <Loaded live={live} what="the wallets">
          {({ wallets, total }) =>
            total === 0 ? (
              <NoWallets searching={search.trim() !== ''} />
            ) : (
              <>
                <WalletTable key={live.isPlaceholderData ? 'turning' : path} wallets={wallets} />
                <Pager
                  summary={
                    total > wallets.length
                      ? `${number(offset + 1)}–${number(offset + wallets.length)} of ${count(total, 'wallet')}`
                      : count(total, 'wallet')
                  }
                  back={{ label: 'Previous', go: offset > 0 ? turnTo(offset - PAGE_SIZE) : undefined }}
                  on={{
                    label: 'Next',
                    go: offset + PAGE_SIZE < total ? turnTo(offset + PAGE_SIZE) : undefined,
                  }}
                />
              </>
            )
          }
        </Loaded>
      </Panel>
      <HowItWorks />
    </>
  );
}

function NoWallets({ searching }: { searching: boolean }): ReactNode {
  return searching ? (
    <Empty icon={SearchX} title="No watched wallet matches">
      Try a shorter part of the name or address, or paste the address above to start watching it.
    </Empty>
  ) : (
    <Empty icon={Wallet} title="No wallets yet">
      Paste an address or a SuiNS name above, or <a href="#/scout">let the scout find some</a>. Watching only
      reads the chain, and needs no key.
    </Empty>
  );
}
