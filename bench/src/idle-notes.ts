import type { Bus } from '@shadowright/bus';
import { addMemory, newWalletState } from '@shadowright/core';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import { findings, progress, watches } from '@shadowright/shared';
import { summaries } from '../../apps/permits/src/streams.ts';
import { summarise } from '../../apps/permits/src/wallets/summary.ts';
import { walletsNamed } from './feeder.ts';
import { forEach } from './rig.ts';

const MEMORIES = 12;

/** All that permits mirrors of so many idle wallets, without their histories. */
export async function addIdleNotes(bus: Bus, wallets: number): Promise<void> {
  const state = newWalletState();
  const turns = Array.from({ length: MEMORIES }, (_, turn) => ({
    action: anAction(turn % 2 ? 'stake' : 'claim'),
  }));
  for (const memory of memoriesOf(addressOf('idle'), turns)) addMemory(state, memory);
  const summary = summarise('', state);
  const live = { phase: 'live', decisions: MEMORIES, share: 1, historyFloor: null, problem: null } as const;
  const vetted = { verdict: 'human', score: 0.5, source: 'watched', seq: MEMORIES, at: Date.now() } as const;

  await forEach(walletsNamed('idle', wallets), 256, (wallet) =>
    Promise.all([
      bus.put(watches, wallet, { wallet, name: null }),
      bus.put(progress, wallet, { wallet, ...live }),
      bus.put(summaries, wallet, { ...summary, wallet }),
      bus.put(findings, wallet, { wallet, reasons: [], ...vetted }),
    ]),
  );
}
