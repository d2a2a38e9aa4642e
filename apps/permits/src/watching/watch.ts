import { setTimeout as sleep } from 'node:timers/promises';
import { parseAddress, plainText } from '@shadowright/core';
import { refuseDelegateWallet, WalletStarter } from '@shadowright/memory';
import { type ServiceContext, unwatched, watches } from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Caller } from '../access/caller.ts';
import type { Needs } from '../parts.ts';
import { nameOf } from '../wallets/directory.ts';

export type WatchNeeds = ServiceContext & Needs<'directory' | 'settings'>;

const WALRUS_WAIT_MS = 5000;

export async function watchWallet(needs: WatchNeeds, wallet: string, label: string | null): Promise<void> {
  const name = label ?? needs.directory.index.get(wallet)?.label ?? null;
  refuseDelegateWallet(needs.env, wallet);
  const isWatched = await new WalletStarter(needs).watch(wallet, name);
  // The mirror brings the same a moment later; this is so that the caller's next request sees it.
  if (isWatched) needs.directory.index.setWatch(wallet, { wallet, name });
}

export async function unwatchWallet(
  { bus, directory }: Needs<'bus' | 'directory'>,
  wallet: string,
  caller: Caller,
): Promise<void> {
  const name = nameOf(directory, wallet);
  if (name) await directory.names.put(wallet, wallet, { name });
  // If the operator has stopped it already, that note stays, or the owner could stop it too and then start it again.
  if (directory.watches.has(wallet) || caller.role === 'operator')
    await bus.put(unwatched, wallet, { wallet, byOwner: caller.role === 'owner' });
  await bus.remove(watches, wallet);
  directory.index.setWatch(wallet, undefined);
}

/** Gives the judge a moment to look on Walrus, so that the caller's next request usually finds a board. */
export async function untilWatched({ directory }: Needs<'directory'>, wallet: string): Promise<void> {
  const deadline = performance.now() + WALRUS_WAIT_MS;
  while (!directory.watches.has(wallet) && performance.now() < deadline) await sleep(25);
}

/** Starts on the wallets in `WATCH`, except those that someone has since unwatched or forgotten. */
export function watchConfigured(needs: WatchNeeds): void {
  const { bus, settings, env, forgotten } = needs;
  const wanted = settings.WATCH.map((entry) => {
    const [address = '', ...label] = entry.split('=');
    return { wallet: parseAddress(address), name: plainText(label.join('=').trim()) || null };
  });
  for (const { wallet } of wanted) refuseDelegateWallet(env, wallet);
  if (wanted.length === 0) return;
  bus.untilDone('watch-configured', async () => {
    await new PQueue({ concurrency: 32 }).addAll(
      wanted.map(({ wallet, name }) => async () => {
        if (!forgotten.find(wallet) && !(await bus.get(unwatched, wallet)))
          await watchWallet(needs, wallet, name);
      }),
    );
  });
}
