import { controlsOf, EMPTY_LEDGER, hashControls, hideDetails, type Ledger } from '@shadowright/core';
import { type ArchiveStatus, origins, permitEvents, walletControls } from '@shadowright/shared';
import type { Needs } from '../parts.ts';

type ControlsNeeds = Needs<'bus' | 'clock' | 'sealKeys' | 'wallets'>;

const NOTHING_SET = hashControls(controlsOf(EMPTY_LEDGER));

/** Keeps a note of each wallet's controls, which the judge writes to Walrus. */
export function publishControls(needs: ControlsNeeds): void {
  const { bus, wallets } = needs;
  bus.consume(permitEvents, 'permits-controls', async ({ data }) => {
    // Most events are about one category's licence, which is earned and is no control.
    if (!('category' in data)) await publish(needs, data.wallet);
  });
  // A wallet can come with controls and no memory, and then nothing else would write its first entry.
  bus.consume(origins, 'permits-origins', async ({ wallet, source }) => {
    if (source !== 'watch') await wallets.update(wallet);
  });
}

/** Whether a restore from Walrus would bring back the controls as they are now. */
export function areControlsOnWalrus(ledger: Ledger, status: ArchiveStatus): boolean {
  return hashControls(controlsOf(ledger)) === (status.controls?.hash ?? NOTHING_SET);
}

/** It looks again after writing, since a slower replica's note may have covered a newer one. */
async function publish({ bus, clock, sealKeys, wallets }: ControlsNeeds, address: string): Promise<void> {
  const wallet = await wallets.open(address);
  for (;;) {
    const controls = controlsOf((await wallet.read()).ledger);
    const hash = hashControls(controls);
    if (hash === ((await bus.get(walletControls, address))?.hash ?? NOTHING_SET)) return;
    const encrypted = hideDetails(sealKeys.secret, address, { at: clock.now(), controls });
    await bus.put(walletControls, address, { hash, encrypted });
  }
}
