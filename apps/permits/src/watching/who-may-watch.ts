import { unwatched } from '@shadowright/shared';
import type { Caller } from '../access/caller.ts';
import type { Needs } from '../parts.ts';

/** Why a caller may not start watching their wallet, if they may not. Each wallet costs the operator credits. */
export async function watchRefusal(
  { bus, directory, forgotten, settings }: Needs<'bus' | 'directory' | 'forgotten' | 'settings'>,
  caller: Caller,
): Promise<string | undefined> {
  if (caller.role === 'operator') return undefined;
  if (caller.role === 'agent') return 'Only the owner may do this.';
  if (directory.watches.has(caller.wallet)) return undefined;
  const tombstone = forgotten.find(caller.wallet);
  const isForgotten = tombstone && tombstone.state !== 'watched-again';
  const stopped = isForgotten
    ? { byOwner: !tombstone.stoppedByOperator }
    : await bus.get(unwatched, caller.wallet);
  if (stopped)
    return stopped.byOwner
      ? undefined
      : 'The operator stopped watching this wallet. Ask them to start again.';
  if (!settings.OWNERS_MAY_WATCH) return 'Only the operator adds wallets here. Ask them to watch yours.';
  return directory.watches.size < settings.MAX_WALLETS
    ? undefined
    : 'This instance is full. Ask its operator.';
}
