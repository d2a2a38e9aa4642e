import { token } from './api/token.ts';
import { parseRoute } from './route.ts';
import { Store } from './store.ts';

/** Takes in the token of a sign-in link, and leaves it in neither the address bar nor the tab's history. */
function hashWithoutToken(): string {
  const [, place, given] = /^#(?:(.*)[?&])?token=([^&]*)$/.exec(location.hash) ?? [];
  if (given !== undefined) {
    token.set(given);
    history.replaceState(null, '', `#${place ?? '/'}`);
  }
  return location.hash;
}

export const route = new Store(parseRoute(hashWithoutToken()));
addEventListener('hashchange', () => route.set(parseRoute(hashWithoutToken())));

// The service worker sends the place that a tapped notification is about.
navigator.serviceWorker?.addEventListener('message', ({ data }) => {
  location.hash = data;
});

/** As `goTo`, but Back skips it. */
export function redirectTo(link: string): void {
  history.replaceState(null, '', link);
  route.set(parseRoute(link));
}

export function goTo(link: string): void {
  history.pushState(null, '', link);
  route.set(parseRoute(link));
}
