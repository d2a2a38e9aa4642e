export const WALLET_TABS = ['home', 'chores', 'licences', 'memories', 'restore', 'settings'] as const;
export type WalletTab = (typeof WALLET_TABS)[number];

export type Route = { query: URLSearchParams } & (
  | { page: 'wallets' | 'scout' | 'credits' | 'unknown' }
  | { page: 'wallet'; address: string; tab: WalletTab }
);

export function parseRoute(hash: string): Route {
  const [path = '', search] = hash.replace(/^#\/?/, '').split('?');
  const query = new URLSearchParams(search);
  const [page, address, tabName = 'home', ...rest] = path.split('/').filter(Boolean);
  if (address === undefined) {
    if (page === undefined || page === 'wallets') return { page: 'wallets', query };
    return { page: page === 'scout' || page === 'credits' ? page : 'unknown', query };
  }
  const tab = WALLET_TABS.find((name) => name === tabName);
  // The address goes into API paths, and a link that was cut short would name a stranger.
  if (page !== 'wallets' || !/^0x[0-9a-f]{64}$/i.test(address) || !tab || rest.length > 0) {
    return { page: 'unknown', query };
  }
  return { page: 'wallet', address: address.toLowerCase(), tab, query };
}

export type Query = Record<string, string | number | undefined | null>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function walletLink(address: string, tab: WalletTab = 'home', query: Query = {}): string {
  return withQuery(`#/wallets/${address}${tab === 'home' ? '' : `/${tab}`}`, query);
}

/** A count or a position from the address bar, where anything may have been typed. */
export function positiveIn(query: URLSearchParams, name: string): number | undefined {
  const value = Number(query.get(name));
  return Number.isSafeInteger(value) && value > 0 ? value : undefined;
}
