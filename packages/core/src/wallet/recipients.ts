import type { History } from './history.ts';

/** Those whom the owner has paid lately, latest first. */
export function recipientsOf({ habits }: History): string[] {
  const transfers = Object.entries(habits).filter(([key]) => key.startsWith('transfer'));
  return [...new Set(transfers.flatMap(([, { targets }]) => targets).reverse())];
}
