import {
  type Controls,
  controlsOf,
  EMPTY_LEDGER,
  hashControls,
  hideDetails,
  mayChangeControls,
  revealDetails,
  savedControlsSchema,
} from '@shadowright/core';
import { type ArchiveStatus, type Origin, origins, permitEvents, walletControls } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import { namesOf } from './directory.ts';

export type ControlsNeeds = Needs<'bus' | 'clock' | 'directory' | 'sealKeys' | 'wallets'>;

const NOTHING_SET = hashControls(controlsOf(EMPTY_LEDGER, {}));

/** Keeps a note of each wallet's controls, which the judge writes to Walrus. */
export function publishControls(needs: ControlsNeeds): void {
  const { bus, wallets } = needs;
  bus.consume(permitEvents, 'permits-controls', async (event) => {
    if (mayChangeControls(event)) await noteControls(needs, event.data.wallet);
  });
  // A wallet can come with controls and no memory, and then nothing else would write its first entry.
  bus.consume(origins, 'permits-origins', async (origin) => {
    if (origin.source === 'watch') return;
    await restoreNames(needs, origin);
    await wallets.update(origin.wallet);
    await noteControls(needs, origin.wallet);
  });
}

async function restoreNames(
  { directory, sealKeys }: ControlsNeeds,
  { wallet, controls: encrypted }: Origin,
): Promise<void> {
  if (!encrypted) return;
  const { names = {} } = revealDetails(sealKeys.secret, { wallet, encrypted }, savedControlsSchema).controls;
  for (const [address, name] of Object.entries(names))
    if (!directory.names.of(wallet).has(address)) await directory.names.put(wallet, address, { name });
}

/** Whether a restore from Walrus would bring back the controls as they are now. */
export function areControlsOnWalrus(controls: Controls, status: ArchiveStatus): boolean {
  return hashControls(controls) === (status.controls?.hash ?? NOTHING_SET);
}

/** It looks again after writing, since a slower replica's note may have covered a newer one. */
export async function noteControls(needs: ControlsNeeds, address: string): Promise<void> {
  const { bus, clock, directory, sealKeys, wallets } = needs;
  const wallet = await wallets.open(address);
  for (;;) {
    const controls = controlsOf((await wallet.read()).ledger, namesOf(directory, address));
    const hash = hashControls(controls);
    if (hash === ((await bus.get(walletControls, address))?.hash ?? NOTHING_SET)) return;
    const encrypted = hideDetails(sealKeys.secret, address, { at: clock.now(), controls });
    await bus.put(walletControls, address, { hash, encrypted });
  }
}
