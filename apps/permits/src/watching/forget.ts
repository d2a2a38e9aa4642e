import { setTimeout as sleep } from 'node:timers/promises';
import { UnavailableError } from '@shadowright/bus';
import { IntegrityError, isLive, plural } from '@shadowright/core';
import { isWalrusConfigured, latestLapse } from '@shadowright/memory';
import { allowances, catchUp, origins, tombstones, unwatched, watches } from '@shadowright/shared';
import type { ForgetAnswer } from '@shadowright/shared/api';
import type { Caller } from '../access/caller.ts';
import type { Needs } from '../parts.ts';

export type ForgetNeeds = Needs<'bus' | 'clock' | 'env' | 'forgotten' | 'network'>;

/** Every replica has heard of a tombstone by then, and the writes that it had begun have landed. */
const SETTLE_MS = 1000;
const ANSWER_WITHIN_MS = 25_000;

/** Deletes what the instance holds about a wallet. The judge then has the relayer forget it too. */
export async function forgetWallet(
  needs: ForgetNeeds,
  wallet: string,
  caller: Caller,
): Promise<NonNullable<ForgetAnswer['forgotten']>> {
  const { bus, clock, env, forgotten, network } = needs;
  await refuseLiveAllowances(needs, wallet);
  const walrusUntil = isWalrusConfigured(env) ? await latestLapse(bus, network, wallet, clock.now()) : null;
  const [earlier, origin, stopped] = await Promise.all([
    forgotten.read(wallet),
    bus.get(origins, wallet),
    bus.get(unwatched, wallet),
  ]);
  if (earlier?.state !== 'purging') {
    const isWatched = (await bus.get(watches, wallet)) !== undefined;
    const wasStoppedByOperator =
      !isWatched && (stopped ? !stopped.byOwner : earlier?.stoppedByOperator === true);
    const stoppedByOperator = caller.role === 'operator' || wasStoppedByOperator;
    const at = Math.max(clock.now(), origin?.at ?? 0, (earlier?.at ?? 0) + 1);
    await forgotten.write(wallet, { state: 'purging', at, stoppedByOperator });
  }
  const deadline = performance.now() + ANSWER_WITHIN_MS;
  while ((await forgotten.read(wallet))?.state === 'purging') {
    if (performance.now() > deadline)
      throw new UnavailableError(
        'The wallet is stopped, and its data is still being deleted. If that does not end, the log of permits says why.',
      );
    await sleep(50);
  }
  return { walrusUntil, message: describe(walrusUntil) };
}

/** A consumer does the deleting, so that one replica does it, and another if that one dies. */
export function purgeForgotten({ bus, forgotten }: Needs<'bus' | 'forgotten'>): void {
  bus.consume(tombstones, 'permits-forget', async (delivered, hash) => {
    const wallet = forgotten.walletIn(hash, delivered);
    if (!wallet) return;
    await sleep(SETTLE_MS, undefined, { signal: bus.signal });
    const tombstone = await forgotten.read(wallet);
    if (tombstone?.state !== 'purging') return;
    await bus.purge(wallet);
    await forgotten.write(wallet, { ...tombstone, state: 'forgotten' });
  });
}

/** Its spender could go on spending, with nobody left to watch or to offer the revocation. */
async function refuseLiveAllowances({ bus, clock }: ForgetNeeds, wallet: string): Promise<void> {
  // One may have been signed or revoked since the last poll. Forgetting must still work without the chain.
  if (await bus.get(watches, wallet)) await bus.ask(catchUp, { wallet }).catch(() => {});
  const live =
    (await bus.get(allowances, wallet))?.allowances.filter((allowance) => isLive(allowance, clock.now())) ??
    [];
  if (live.length === 0) return;
  throw new IntegrityError(
    `The wallet has ${plural(live.length, 'live allowance')}, which an agent could go on spending. Take the chore back and sign the revocation while the wallet is watched, and then forget it.`,
  );
}

function describe(walrusUntil: number | null): string {
  const onWalrus = walrusUntil
    ? ` Its memories are being removed from the relayer's index. Walrus keeps them, encrypted, until they lapse, by ${new Date(walrusUntil).toISOString().slice(0, 10)}.`
    : '';
  return `This instance keeps only a keyed hash of the address.${onWalrus} Earlier backups, exports and logs are untouched.`;
}
