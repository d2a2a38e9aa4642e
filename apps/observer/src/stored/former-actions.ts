import { readNumbered } from '@shadowright/bus';
import { type Activity, actionKey, HOUR } from '@shadowright/core';
import { lessons, type ServiceContext } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';

/** Whether version 0.1 stored this action for the wallet. */
export type WasStored = (wallet: string, activity: Activity) => Promise<boolean>;

/**
 * A misread transfer names whoever got the fee, so only its recipients tell whether it is the same one. Whom another
 * action pays can differ every time, as the bidder whom a bid refunds does.
 */
export function repeatKey({ action, footprint }: Activity): string {
  const recipients = action.category === 'transfer' ? footprint.paid.map(({ to }) => to) : [];
  return [actionKey(action), ...recipients].join(' ');
}

export function storedOn({ bus, forgotten }: ServiceContext, lease: AbortSignal): WasStored {
  const stored = new LRUCache<string, Set<string>>({
    max: 1000,
    ttl: HOUR,
    async fetchMethod(wallet) {
      const keys = new Set<string>();
      for await (const memory of readNumbered(bus, lessons, wallet)) {
        // Every later version records the inputs, so the old memories end here.
        if (memory.footprint.inputs) break;
        keys.add(repeatKey(memory));
      }
      return keys;
    },
  });
  forgotten.dropFrom(stored, lease);
  return async (wallet, activity) => (await stored.forceFetch(wallet)).has(repeatKey(activity));
}
