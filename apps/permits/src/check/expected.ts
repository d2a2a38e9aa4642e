import {
  allowsSize,
  currentRound,
  learnedLimits,
  liveGrants,
  nextRoundOf,
  stateOfRequest,
  type WalletState,
} from '@shadowright/core';
import { resembles, type Unsigned } from '@shadowright/sui';
import type { Needs } from '../parts.ts';
import { memoryAt } from '../wallets/precedents.ts';

/** Bounds the look-ups for a wallet with many actions open at once. */
const MAX_CANDIDATES = 8;

/** Bytes that could well be allowed spend a share of their own, so that junk cannot use up their credits. */
export function expectedShareOf(caller: string): string {
  return `${caller}:expected`;
}

/**
 * Whether the bytes look like something that could be allowed now, going by nothing but themselves. It only picks whose
 * credits they spend, so a wrong guess allows nothing.
 */
export async function isExpected(
  { bus, clock }: Needs<'bus' | 'clock'>,
  wallet: string,
  state: WalletState,
  unsigned: Unsigned,
): Promise<boolean> {
  const now = clock.now();
  if (liveGrants(state).some(({ digest }) => digest === unsigned.digest)) return true;
  const approved = state.ledger.requests.filter(
    (request) => stateOfRequest(request, state, now) === 'approved',
  );
  if (approved.some(({ activity }) => resembles(unsigned, activity, () => true))) return true;

  for (const handOver of Object.values(state.ledger.handOvers)) {
    const round = nextRoundOf(handOver, now);
    const step = round && now >= round.opensAt ? round.left[0] : undefined;
    const precedent = await memoryAt(bus, wallet, step?.precedents.at(-1) ?? 0);
    if (!round || !step || !precedent) continue;
    if (
      resembles(unsigned, { ...precedent, action: step.action }, (amount) => allowsSize(step, round, amount))
    )
      return true;
  }

  const open = Object.values(state.history.actions).filter((record) => currentRound(record, now)?.left);
  const last = await memoryAt(bus, wallet, state.tally.memories);
  for (const record of open.slice(-MAX_CANDIDATES)) {
    const precedent = await memoryAt(bus, wallet, record.seqs.at(-1) ?? 0);
    const { least, most } = learnedLimits(record);
    const isUsual = (amount: bigint): boolean =>
      (least <= amount && amount <= most) ||
      !!last?.footprint.received.some((got) => amount <= got.amount && amount * 2n > got.amount);
    if (precedent && resembles(unsigned, precedent, isUsual)) return true;
  }
  return false;
}
