import { type CoinAmount, type Footprint, SUI, totalsByCoin } from '@shadowright/core';
import { DEEP, knownCoin } from '../protocols/coins.ts';
import type { Execution } from '../read/transaction.ts';

/** An oracle's fee is one MIST a price. */
const DUST_MIST = 1000n;

export type Balances = Pick<Footprint, 'spent' | 'received' | 'paid'>;

/**
 * Net changes with the gas fee given back to whoever paid it, sorted by address and coin. An allowance debits its
 * funder, but it is the sender who spends the money.
 */
export function balancesOf({ sender, gasOwner, gasFee, balanceChanges, program }: Execution): Balances {
  const usesAllowance = program?.inputs.some(
    ({ fundsWithdrawal }) => fundsWithdrawal?.source === 'SENDER_ALLOWANCE',
  );
  const net = new Map<string, CoinAmount & { to: string }>();
  for (const { address, coinType, amount } of [
    ...balanceChanges,
    { address: gasOwner, coinType: SUI, amount: gasFee },
  ]) {
    const key = address + coinType;
    net.set(key, { to: address, coin: coinType, amount: amount + (net.get(key)?.amount ?? 0n) });
  }
  const balances: Balances = { spent: [], received: [], paid: [] };
  for (const [, { to, coin, amount }] of [...net].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (to === sender && amount < 0n) balances.spent.push({ coin, amount: -amount });
    else if (to === sender && amount > 0n) balances.received.push({ coin, amount });
    else if (amount > 0n) balances.paid.push({ to, coin, amount });
    else if (amount < 0n && usesAllowance) balances.spent.push({ coin, amount: -amount });
  }
  return { ...balances, spent: addedUp(balances.spent) };
}

function addedUp(amounts: CoinAmount[]): CoinAmount[] {
  return totalsByCoin(amounts).sort((a, b) => (a.coin < b.coin ? -1 : 1));
}

export function isDust({ coin, amount }: CoinAmount): boolean {
  return coin === SUI && amount < DUST_MIST;
}

/** Less than a thousandth of a coin, such as what a route leaves over of a coin that it passed through. */
function isTrace({ coin, amount }: CoinAmount): boolean {
  return amount < 10 ** ((knownCoin(coin)?.decimals ?? 6) - 3);
}

/**
 * The coin that an action is about. Amounts of different coins cannot be compared, so this prefers those
 * that fees are not paid in, and then the first by type. The same kind of transaction then always names the same coin.
 */
export function mainCoin(amounts: CoinAmount[]): CoinAmount | undefined {
  const sizeable = amounts.filter((each) => !isTrace(each));
  const candidates = sizeable.length > 0 ? sizeable : amounts;
  return (
    candidates.find(({ coin }) => coin !== SUI && coin !== DEEP) ??
    candidates.find((each) => !isDust(each)) ??
    candidates[0]
  );
}
