import { setTimeout as sleep } from 'node:timers/promises';
import { addMemory, newWalletState } from '@shadowright/core';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import { findings, progress, watches } from '@shadowright/shared';
import { summaries } from '../../apps/permits/src/streams.ts';
import { summarise } from '../../apps/permits/src/wallets/summary.ts';
import { walletsNamed } from './feeder.ts';
import { forEach, Rig } from './rig.ts';
import { atMost, type Row } from './row.ts';

const WALLETS = 100_000;
const MEMORIES = 12;

/** The two services that mirror a note of every wallet, started on a bus that holds those notes and no histories. */
export async function* measureDirectory(): AsyncGenerator<Row> {
  await using rig = await Rig.open();
  const { bus } = rig.self;
  const state = newWalletState();
  const turns = Array.from({ length: MEMORIES }, (_, turn) => ({
    action: anAction(turn % 2 ? 'stake' : 'claim'),
  }));
  for (const memory of memoriesOf(addressOf('idle'), turns)) addMemory(state, memory);
  const summary = summarise('', state);
  const live = { phase: 'live', decisions: MEMORIES, share: 1, historyFloor: null, problem: null } as const;
  const vetted = { verdict: 'human', score: 0.5, source: 'watched', seq: MEMORIES, at: Date.now() } as const;

  await forEach(walletsNamed('idle', WALLETS), 256, (wallet) =>
    Promise.all([
      bus.put(watches, wallet, { wallet, name: null }),
      bus.put(progress, wallet, { wallet, ...live }),
      bus.put(summaries, wallet, { ...summary, wallet }),
      bus.put(findings, wallet, { wallet, reasons: [], ...vetted }),
    ]),
  );
  await rig.serve(['permits', 'scout']);
  await sleep(15_000);
  for (const [service, bytes] of await rig.metric('process_resident_memory_bytes')) {
    yield atMost(1, 'the limit', `${service}, resident MB, 100,000 idle wallets`, bytes / 1e6, 300);
  }
}
