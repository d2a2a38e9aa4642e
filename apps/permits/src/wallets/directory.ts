import { type Bus, type SetAside, setAside } from '@shadowright/bus';
import {
  type CoinInfo,
  coins,
  findings,
  type Progress,
  progress,
  type Watch,
  watches,
} from '@shadowright/shared';
import { pushSubscriptions, type Subscription } from '../notifications/streams.ts';
import { addressNames, type Summary, summaries } from '../streams.ts';
import { WalletNotes } from './wallet-notes.ts';

/** This replica's copy of the small notes about every wallet, so that lists cost no look-ups. */
export interface Directory {
  watches: Map<string, Watch>;
  summaries: Map<string, Summary>;
  progress: Map<string, Progress>;
  /** The scout's reasons, for watched wallets that look automated. */
  automated: Map<string, string[]>;
  /** By `sha256(coin type)`. */
  coins: Map<string, CoinInfo>;
  setAside: Map<string, SetAside>;
  names: WalletNotes<{ name: string }>;
  subscriptions: WalletNotes<Subscription>;
  /** Rises with each change to a summary or a progress note, so that idle wallets need not be gone through. */
  revision: number;
}

export async function mirrorDirectory(bus: Bus): Promise<Directory> {
  const directory: Directory = {
    watches: new Map(),
    summaries: new Map(),
    progress: new Map(),
    automated: new Map(),
    coins: new Map(),
    setAside: new Map(),
    names: await WalletNotes.mirror(bus, addressNames),
    subscriptions: await WalletNotes.mirror(bus, pushSubscriptions),
    revision: 0,
  };
  await Promise.all([
    bus.mirror(watches, into(directory.watches)),
    bus.mirror(progress, (wallet, note) => {
      directory.revision += 1;
      into(directory.progress)(wallet, note);
    }),
    bus.mirror(setAside, into(directory.setAside)),
    bus.mirror(coins, into(directory.coins)),
    bus.mirror(findings, (wallet, finding) => {
      into(directory.automated)(wallet, finding?.verdict === 'bot' ? finding.reasons : undefined);
    }),
    bus.mirror(summaries, (wallet, summary) => {
      directory.revision += 1;
      const known = directory.summaries.get(wallet);
      if (!summary) directory.summaries.delete(wallet);
      else if (summary.version >= (known?.version ?? 0)) directory.summaries.set(wallet, summary);
      // A slow replica's write has covered a newer summary, which is put back. Should that fail, the next change mends it.
      else if (known) bus.put(summaries, wallet, known).catch(() => {});
    }),
  ]);
  return directory;
}

/** The owner's name for the wallet, or else the one that it is watched by. */
export function nameOf({ names, watches }: Directory, wallet: string): string | null {
  return names.of(wallet).get(wallet)?.name ?? watches.get(wallet)?.name ?? null;
}

function into<T>(map: Map<string, T>): (key: string, value: T | undefined) => void {
  return (key, value) => void (value === undefined ? map.delete(key) : map.set(key, value));
}
