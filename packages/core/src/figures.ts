// This file imports nothing, so that the board can use it without the rest of the package.

/** Rounded down, so that evidence is never overstated: 0.846 is not the 85% at which an agent may act. */
export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

/**
 * An amount in base units as a person would type it, to the last digit.
 *
 * @example inCoins(1_500_000_000n, 9) // '1.5'
 */
export function inCoins(units: bigint | string, decimals: number): string {
  const digits = `${units}`.padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '');
}
