import { setTimeout as sleep } from 'node:timers/promises';
import { parseAddress, plainText } from '@shadowright/core';
import { beginWallet, refuseDelegateWallet } from '@shadowright/memory';
import { unwatched } from '@shadowright/shared';
import pLimit from 'p-limit';
import type { Permits } from './permits.ts';

const WALRUS_LOOK_MS = 5000;

export async function watchWallet(
  permits: Permits,
  wallet: string,
  label: string | null,
): Promise<string | null> {
  const name = label ?? permits.directory.watches.get(wallet)?.name ?? null;
  refuseDelegateWallet(permits.env, wallet);
  const isWatched = await beginWallet(permits, wallet, name);
  // The mirror brings the same a moment later; this is so that the caller's next request sees it.
  if (isWatched) permits.directory.watches.set(wallet, { wallet, name });
  return name;
}

/** Gives the judge a moment to look on Walrus, so that the caller's next request usually finds a board. */
export async function untilWatched({ directory }: Permits, wallet: string): Promise<void> {
  const deadline = performance.now() + WALRUS_LOOK_MS;
  while (!directory.watches.has(wallet) && performance.now() < deadline) await sleep(25);
}

/** Starts on the wallets in `WATCH`, except those that someone has since unwatched. */
export function watchConfigured(permits: Permits): void {
  const { bus, settings, env } = permits;
  const wanted = settings.WATCH.map((entry) => {
    const [address = '', ...label] = entry.split('=');
    return { wallet: parseAddress(address), name: plainText(label.join('=').trim()) || null };
  });
  for (const { wallet } of wanted) refuseDelegateWallet(env, wallet);
  if (wanted.length === 0) return;
  bus.untilDone('watch-configured', async () => {
    const limit = pLimit(32);
    await limit.map(wanted, async ({ wallet, name }) => {
      if (!(await bus.get(unwatched, wallet))) await watchWallet(permits, wallet, name);
    });
  });
}
