import { token } from './api/token.ts';
import { parseRoute } from './route.ts';
import { Store } from './store.ts';

/** Takes in the token of a sign-in link, and leaves it in neither the address bar nor the tab's history. */
function hashWithoutToken(): string {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given !== null) {
    token.set(given);
    history.replaceState(null, '', '#/');
  }
  return location.hash;
}

export const route = new Store(parseRoute(hashWithoutToken()));
addEventListener('hashchange', () => route.set(parseRoute(hashWithoutToken())));

export function goTo(link: string): void {
  location.hash = link;
}
