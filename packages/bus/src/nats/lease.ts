import { setTimeout as sleep } from 'node:timers/promises';
import type { Stream } from '../transport.ts';

export const LEASES: Stream = { kind: 'lease', keeps: 'facts' };

const SLOT_MS = 2000;
const TICK_MS = SLOT_MS / 8;
export const LEASE_RETENTION_MS = 5 * 60_000;

/**
 * A lease made of create-only messages, since compare-and-set does not hold on older NATS clusters.
 * Time is cut into slots, and whoever creates a slot's subject owns it. The holder claims one slot ahead,
 * and the others only try the present one, so the lease changes hands at most two slots after its holder dies.
 */
export async function acquireLease(
  createSlot: (slot: number) => Promise<boolean>,
  signal: AbortSignal,
): Promise<AbortSignal> {
  const present = (): number => Math.floor(Date.now() / SLOT_MS);
  const claim = (slot: number): Promise<boolean> => createSlot(slot).catch(() => false);
  let held = present();
  while (!(await claim(held))) {
    await sleep(SLOT_MS - (Date.now() % SLOT_MS) + 1, undefined, { signal });
    held = present();
  }

  const lost = new AbortController();
  const lease = AbortSignal.any([signal, lost.signal]);
  let booking = false;
  const renew = async (): Promise<void> => {
    if (booking) {
      if (present() > held) lost.abort();
    } else if (present() >= held) {
      booking = true;
      // After a stall, the slots in between may have been another's, and old ones expire and can be created again.
      if (present() <= held + 1 && (await claim(held + 1))) held += 1;
      else if (present() > held) lost.abort();
      booking = false;
    }
  };
  const timer = setInterval(renew, TICK_MS).unref();
  lease.addEventListener('abort', () => clearInterval(timer));
  void renew();
  return lease;
}
