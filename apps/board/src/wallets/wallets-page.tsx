import './wallets.css';
import type { WalletList } from '@shadowright/shared/api';
import { keepPreviousData } from '@tanstack/react-query';
import { Search, SearchX, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive } from '../api/queries.ts';
import { goTo, redirectTo } from '../location.ts';
import { positiveIn, withQuery } from '../route.ts';
import { PageHeading, Panel } from '../ui/layout.tsx';
import { Pager } from '../ui/pager.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { count, number } from '../words/format.ts';
import { WalletTable } from './wallet-table.tsx';
import { WatchForm } from './watch-form.tsx';

const PAGE_SIZE = 25;
const MAX_SEARCH = 200;

export function WalletsPage({ query }: { query: URLSearchParams }): ReactNode {
  const search = query.get('search')?.slice(0, MAX_SEARCH) ?? '';
  const offset = ((positiveIn(query, 'page') ?? 1) - 1) * PAGE_SIZE;
  const path = withQuery('/wallets', { search: search.trim(), offset, limit: PAGE_SIZE });
  const live = useLive<WalletList>(path, { placeholderData: keepPreviousData });
  const turnTo = (start: number) => (): void =>
    goTo(withQuery('#/', { search, page: start && start / PAGE_SIZE + 1 }));

  const searchBox = (
    <label className="search">
      <Search />
      <input
        type="search"
        className="maskable"
        aria-label="Search wallets"
        placeholder="Search by name or address"
        maxLength={MAX_SEARCH}
        value={search}
        onChange={(event) => redirectTo(withQuery('#/', { search: event.target.value }))}
      />
    </label>
  );
  return (
    <>
      <PageHeading title="Licence Board" aside={<WatchForm />}>
        Every wallet that this Shadowright watches. Its owner signs in with it, and sees that one only.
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
                    wallets.length > 0 && total > wallets.length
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
