import type { History } from './history.ts';

/** Those whom the owner has paid lately, latest first. */
export function recipientsOf({ actions }: History): string[] {
  const transfers = Object.values(actions).filter(({ action }) => action.category === 'transfer');
  return [...new Set(transfers.flatMap(({ targets }) => targets).reverse())];
}
