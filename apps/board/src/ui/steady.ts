import { useState } from 'react';

/** The items in the order in which they first came, so that nothing moves under a finger. New ones go last. */
export function useSteady<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const [order] = useState(() => new Map<string, number>());
  for (const key of items.map(keyOf)) if (!order.has(key)) order.set(key, order.size);
  return items.toSorted((a, b) => Number(order.get(keyOf(a))) - Number(order.get(keyOf(b))));
}
