import { type Bus, readNumbered } from '@shadowright/bus';
import { type Activity, actionKey, HOUR } from '@shadowright/core';
import { lessons } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';

/** Whether version 0.1 stored this action for the wallet, with the same recipients. */
export type WasStored = (wallet: string, activity: Activity) => Promise<boolean>;

function keyOf({ action, footprint }: Activity): string {
  return [actionKey(action), ...footprint.paid.map(({ to }) => to)].join(' ');
}

export function storedOn(bus: Bus): WasStored {
  const stored = new LRUCache<string, Set<string>>({
    max: 1000,
    ttl: HOUR,
    async fetchMethod(wallet) {
      const keys = new Set<string>();
      for await (const memory of readNumbered(bus, lessons, wallet)) {
        // Every later version records the inputs, so the old memories end here.
        if (memory.footprint.inputs) break;
        keys.add(keyOf(memory));
      }
      return keys;
    },
  });
  return async (wallet, activity) => (await stored.forceFetch(wallet)).has(keyOf(activity));
}
