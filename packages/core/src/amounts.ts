import type { CoinAmount } from './activity.ts';

export function amountOf(amounts: readonly CoinAmount[], coin: string | null): bigint {
  return amounts.reduce((sum, entry) => (entry.coin === coin ? sum + entry.amount : sum), 0n);
}

/** One entry for each coin, in the order in which the coins first come. */
export function totalsByCoin(amounts: readonly CoinAmount[]): CoinAmount[] {
  return [...new Set(amounts.map(({ coin }) => coin))].map((coin) => ({
    coin,
    amount: amountOf(amounts, coin),
  }));
}

export function largest(amounts: readonly bigint[]): bigint {
  return amounts.reduce((most, amount) => (amount > most ? amount : most), 0n);
}

export function smallest(amounts: readonly bigint[]): bigint {
  return amounts.reduce((least, amount) => (amount < least ? amount : least), amounts[0] ?? 0n);
}

export function secondLargest(amounts: readonly bigint[]): bigint {
  return largest(amounts.length > 1 ? amounts.toSpliced(amounts.indexOf(largest(amounts)), 1) : amounts);
}

/** Whether the amounts differ by more than one outlier. */
export function amountsVary(amounts: readonly bigint[]): boolean {
  const usual = secondLargest(amounts);
  return amounts.filter((amount) => amount !== usual).length > 1;
}

/** The most that an agent may move where the owner moved these amounts. One outlier never widens it. */
export function mostOf(amounts: readonly bigint[]): bigint {
  return (secondLargest(amounts) * (amountsVary(amounts) ? 115n : 100n)) / 100n;
}
