import './frame/frame.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { useStatus } from './api/queries.ts';
import { hasStatus } from './api/request.ts';
import { CreditsPage } from './credits/credits-page.tsx';
import { Announcements } from './frame/announcements.tsx';
import { Header } from './frame/header.tsx';
import { Notices } from './frame/notices.tsx';
import { SignInDialog, SignInPage } from './frame/sign-in.tsx';
import { route } from './location.ts';
import type { Route } from './route.ts';
import { ScoutPage } from './scout/scout-page.tsx';
import { useStore } from './store.ts';
import { PageHeading } from './ui/layout.tsx';
import { Loaded } from './ui/states.tsx';
import { WalletPage } from './wallet/wallet-page.tsx';
import { WalletsPage } from './wallets/wallets-page.tsx';

export function App(): ReactNode {
  const current = useStore(route);
  const status = useStatus();
  const main = useRef<HTMLElement>(null);
  const place = current.page === 'wallet' ? current.address : current.page;
  const lastPlace = useRef(place);

  // As after a page load, a screen reader and the scroll position start again from the top.
  useEffect(() => {
    if (lastPlace.current === place) return;
    lastPlace.current = place;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);

  return (
    <>
      <button type="button" className="skip button" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <header>
        <Header page={current.page} />
        <Notices />
      </header>
      <main ref={main} tabIndex={-1} className="column">
        {hasStatus(status.error, 401, 403) ? (
          <SignInPage />
        ) : (
          <Loaded live={status} what="the board">
            {() => <Page key={place} route={current} />}
          </Loaded>
        )}
      </main>
      <Announcements wallet={current.page === 'wallet' ? current.address : undefined} />
      <SignInDialog />
    </>
  );
}

function Page({ route }: { route: Route }): ReactNode {
  switch (route.page) {
    case 'wallets':
      return <WalletsPage />;
    case 'wallet':
      return <WalletPage {...route} />;
    case 'scout':
      return <ScoutPage />;
    case 'credits':
      return <CreditsPage />;
    case 'unknown':
      return (
        <PageHeading title="No such page">
          The link may be incomplete. <a href="#/">See all wallets</a>.
        </PageHeading>
      );
  }
}
