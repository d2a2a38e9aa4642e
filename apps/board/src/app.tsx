import './frame/frame.css';
import type { CallerView } from '@shadowright/shared/api';
import { type ReactNode, useEffect, useRef } from 'react';
import { useCaller } from './api/queries.ts';
import { token } from './api/token.ts';
import { CreditsPage } from './credits/credits-page.tsx';
import { Announcements } from './frame/announcements.tsx';
import { Header } from './frame/header.tsx';
import { Alarms, NetworkNotice } from './frame/notices.tsx';
import { redirectTo, route } from './location.ts';
import { type Route, walletLink } from './route.ts';
import { ScoutPage } from './scout/scout-page.tsx';
import { SignInPage } from './sign-in/sign-in-page.tsx';
import { SignerDialog } from './signing/sign.tsx';
import { useStore } from './store.ts';
import { Boundary } from './ui/boundary.tsx';
import { PageHeading } from './ui/layout.tsx';
import { Loaded } from './ui/states.tsx';
import { WalletPage } from './wallet/wallet-page.tsx';
import { WalletsPage } from './wallets/wallets-page.tsx';

export function App(): ReactNode {
  const current = useStore(route);
  const signedIn = useStore(token) !== null;
  const caller = useCaller();
  const main = useRef<HTMLElement>(null);
  const place = current.page === 'wallet' ? current.address : current.page;
  const view = `${signedIn} ${place} ${current.page === 'wallet' && current.tab}`;
  const lastView = useRef(view);

  // As after a page load, a screen reader and the scroll position start again from the top.
  useEffect(() => {
    if (lastView.current === view) return;
    lastView.current = view;
    if (!document.activeElement?.closest('main nav')) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [view]);

  return (
    <>
      <button type="button" className="skip button" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <header>
        <Header page={current.page} />
        <NetworkNotice />
      </header>
      <Alarms />
      <main ref={main} tabIndex={-1} className="column">
        <Boundary key={`${signedIn} ${place}`} what="this page">
          {signedIn ? (
            <Loaded live={caller} what="the board">
              {(who) => <Page route={current} caller={who} />}
            </Loaded>
          ) : (
            <SignInPage />
          )}
        </Boundary>
      </main>
      <Announcements wallet={current.page === 'wallet' ? current.address : caller.data?.address} />
      <SignerDialog />
    </>
  );
}

function Page({ route, caller }: { route: Route; caller: CallerView }): ReactNode {
  if (caller.role === 'agent') {
    return (
      <PageHeading title="This is an agent’s token">Sign out, and sign in with your wallet.</PageHeading>
    );
  }
  if (caller.address !== null) {
    const isOwn = route.page === 'wallet' && route.address === caller.address;
    if (isOwn) return <WalletPage {...route} />;
    if (route.page === 'wallets') return <Redirect to={walletLink(caller.address)} />;
    return (
      <PageHeading title="This page is not for your wallet">
        You are signed in with one wallet, and see only that. <a href="#/">Go to it</a>.
      </PageHeading>
    );
  }
  switch (route.page) {
    case 'wallets':
      return <WalletsPage query={route.query} />;
    case 'wallet':
      return <WalletPage {...route} />;
    case 'scout':
      return <ScoutPage query={route.query} />;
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

function Redirect({ to }: { to: string }): null {
  useEffect(() => redirectTo(to), [to]);
  return null;
}
