export const WALLET_TABS = ['licences', 'memories', 'restore'] as const;
export type WalletTab = (typeof WALLET_TABS)[number];

export type Route =
  | { page: 'wallets' | 'scout' | 'credits' | 'unknown' }
  | { page: 'wallet'; address: string; tab: WalletTab; query: URLSearchParams };

export function parseRoute(hash: string): Route {
  const [path = '', query] = hash.replace(/^#\/?/, '').split('?');
  const [page, address, tabName = 'licences', ...rest] = path.split('/').filter(Boolean);
  if (address === undefined) {
    if (page === undefined || page === 'wallets') return { page: 'wallets' };
    return { page: page === 'scout' || page === 'credits' ? page : 'unknown' };
  }
  const tab = WALLET_TABS.find((name) => name === tabName);
  // The address goes into API paths, so nothing but an address gets through.
  if (page !== 'wallets' || !/^0x[0-9a-f]{1,64}$/i.test(address) || !tab || rest.length > 0) {
    return { page: 'unknown' };
  }
  const stored = `0x${address.slice(2).toLowerCase().padStart(64, '0')}`;
  return { page: 'wallet', address: stored, tab, query: new URLSearchParams(query) };
}

export type Query = Record<string, string | number | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function walletLink(address: string, tab: WalletTab = 'licences', query: Query = {}): string {
  return withQuery(`#/wallets/${address}${tab === 'licences' ? '' : `/${tab}`}`, query);
}
