import { type SetAside, setAside } from '@shadowright/bus';
import type { Names } from '@shadowright/core';
import { type CoinInfo, coins, findings, progress, type ServiceContext, watches } from '@shadowright/shared';
import { pushSubscriptions, type Subscription } from '../notifications/streams.ts';
import { addressNames, summaries } from '../streams.ts';
import { WalletIndex } from './wallet-index.ts';
import { WalletNotes } from './wallet-notes.ts';

/** What this replica mirrors from the bus, so that it can be known without a look-up. */
export interface Directory {
  index: WalletIndex;
  /** The wallets in the index that are watched. */
  watches: Pick<ReadonlySet<string>, 'has' | 'size'>;
  /** By `sha256(coin type)`. */
  coins: Map<string, CoinInfo>;
  setAside: Map<string, SetAside>;
  names: WalletNotes<{ name: string }>;
  subscriptions: WalletNotes<Subscription>;
}

export async function mirrorDirectory({ bus, forgotten }: ServiceContext): Promise<Directory> {
  const index = new WalletIndex();
  forgotten.searchIn(() => index.wallets());
  const directory: Directory = {
    index,
    watches: {
      has: (wallet) => index.get(wallet)?.isWatched ?? false,
      get size() {
        return index.watched;
      },
    },
    coins: new Map(),
    setAside: forgotten.dropFrom(new Map()),
    names: await WalletNotes.mirror(bus, addressNames),
    subscriptions: await WalletNotes.mirror(bus, pushSubscriptions),
  };
  await Promise.all([
    bus.mirror(watches, (wallet, watch) => index.setWatch(wallet, watch)),
    bus.mirror(progress, (wallet, note) => index.setProgress(wallet, note)),
    bus.mirror(findings, (wallet, finding) => index.setAutomated(wallet, finding?.verdict === 'bot')),
    bus.mirror(summaries, (wallet, summary) => index.setSummary(wallet, summary)),
    bus.mirror(setAside, into(directory.setAside)),
    bus.mirror(coins, into(directory.coins)),
  ]);
  return directory;
}

/** The owner's name for the wallet, or else the one that it is watched by. */
export function nameOf({ names, index }: Directory, wallet: string): string | null {
  return names.of(wallet).get(wallet)?.name ?? index.get(wallet)?.label ?? null;
}

/** The owner's names, by address. */
export function namesOf({ names }: Directory, wallet: string): Names {
  return Object.fromEntries([...names.of(wallet)].map(([address, { name }]) => [address, name]));
}

function into<T>(map: Map<string, T>): (key: string, value: T | undefined) => void {
  return (key, value) => void (value === undefined ? map.delete(key) : map.set(key, value));
}
