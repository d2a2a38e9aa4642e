import { readNumbered } from '@shadowright/bus';
import type { CheckResult, WalletState } from '@shadowright/core';
import { decisions, grantedDigests, updateRefusal } from '@shadowright/shared';
import type { Needs } from '../parts.ts';

const MAX_UNJUDGED = 32;

/**
 * Tells the judge whose act these bytes will be if they land. A refusal is dated by the chain where that was read, or
 * a fast clock would make bytes that were sent afterwards look as if they had been on chain already.
 */
export async function noteWhoseAct(
  needs: Needs<'bus' | 'clock'>,
  wallet: string,
  { tally, history }: WalletState,
  { digest, verdict, grant, reasons }: CheckResult,
  chainTime: number | undefined,
): Promise<void> {
  const { bus, clock } = needs;
  if (!digest) return;
  if (grant?.request) return markAsOwners(needs, wallet, digest);
  if (verdict === 'allow')
    return void (await bus.create(grantedDigests, `${wallet}.${digest}`, { wallet, digest }));

  const [first] = reasons;
  if (first?.code === 'wrong-sender' || history.digests.includes(digest)) return;
  for await (const decision of readNumbered(bus, decisions, wallet, tally.memories)) {
    if (decision.digest === digest) return;
    if (decision.seq > tally.memories + MAX_UNJUDGED) break;
  }
  await updateRefusal(bus, wallet, digest, (known) => {
    if (!known) return { verdict, at: chainTime ?? clock.now() };
    // Bytes that have just landed fail their dry run, which says nothing against them.
    const isWorse = known.verdict === 'ask' && verdict === 'deny' && first?.code !== 'dry-run-failed';
    return isWorse ? { verdict, at: known.at } : undefined;
  });
}

export function markAsOwners(
  { bus, clock }: Needs<'bus' | 'clock'>,
  wallet: string,
  digest: string,
): Promise<void> {
  return updateRefusal(bus, wallet, digest, (known) => ({
    verdict: 'approved',
    at: known?.at ?? clock.now(),
  }));
}

export function markAsRefused({ bus }: Needs<'bus'>, wallet: string, digest: string): Promise<void> {
  return updateRefusal(bus, wallet, digest, (known) =>
    known?.verdict === 'approved' ? { ...known, verdict: 'ask' } : undefined,
  );
}
