import type { Bus } from './bus/bus.ts';
import { origins, watches } from './topics/loop.ts';

/** Begins to shadow a wallet, or takes it up again where it was left. */
export async function startWatching(
  bus: Bus,
  wallet: string,
  now: number,
  name: string | null = null,
): Promise<void> {
  await bus.create(origins, wallet, { wallet, at: now, source: 'watch', inherited: 0 });
  await bus.put(watches, wallet, { wallet, name });
}
