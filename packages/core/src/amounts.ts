import type { CoinAmount } from './activity.ts';

export function amountOf(amounts: readonly CoinAmount[], coin: string | null): bigint {
  return amounts.reduce((sum, entry) => (entry.coin === coin ? sum + entry.amount : sum), 0n);
}

export function largest(amounts: readonly bigint[]): bigint {
  return amounts.reduce((most, amount) => (amount > most ? amount : most), 0n);
}

export function smallest(amounts: readonly bigint[]): bigint {
  return amounts.reduce((least, amount) => (amount < least ? amount : least), amounts[0] ?? 0n);
}
