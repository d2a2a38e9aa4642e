import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '@shadowright/core';
import { addBulkWallets, type Gateway, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import {
  lessons,
  progress,
  type Running,
  runServices,
  SERVICE_NAMES,
  startWatching,
} from '@shadowright/shared';
import { loadServices } from '../../apps/cli/src/services.ts';
import { type NatsProcess, spawnNats } from '../../packages/shared/src/testing/nats-server.ts';
import { noRealData, realData } from '../../tests/support/data.ts';
import { jsonLines } from '../../tests/support/processes.ts';
import { scratchFolder, until } from './rig.ts';
import { atMost, type Row } from './row.ts';

export const MOST_BYTES = 3000;
export const BUSES = ['embedded', 'NATS'] as const;

interface Workload {
  gateway: Gateway;
  wallets: string[];
}

export async function* measureDisk(): AsyncGenerator<Row> {
  const workloads = { 'weekly chores': weeklyChores, ...(!noRealData && { 'a real trader': realTrader }) };
  for (const [name, start] of Object.entries(workloads)) {
    await using stack = new AsyncDisposableStack();
    const workload = stack.adopt(await start(), ({ gateway }) => gateway.stop());
    for (const bus of BUSES) {
      const empty = await store(bus, { ...workload, wallets: [] });
      const { bytes, decisions } = await store(bus, workload);
      yield atMost(
        1,
        'the limit',
        `bytes a decision, ${bus}, ${name}`,
        (bytes - empty.bytes) / decisions,
        MOST_BYTES,
      );
    }
  }
}

async function weeklyChores(): Promise<Workload> {
  const gateway = await startGateway({ limits: NO_PLAN_LIMITS, floor: 0 });
  const wallets = addBulkWallets(gateway.chain, { wallets: 30, decisions: 100, everyMs: (7 * DAY) / 3 });
  return { gateway, wallets: wallets.map(({ address }) => address) };
}

/** A mainnet wallet that places and cancels orders. */
async function realTrader(): Promise<Workload> {
  const transactions = jsonLines(readFileSync(realData('sui/busy-wallet.jsonl'), 'utf8'));
  const gateway = await startGateway({ limits: NO_PLAN_LIMITS, transactions });
  return { gateway, wallets: [...gateway.chain.ledger.histories.keys()] };
}

/** All five services in this process, until the stack is disposed of. */
export async function runAllOn(
  kind: (typeof BUSES)[number],
  gateway: Gateway,
  stack: AsyncDisposableStack,
): Promise<Running & { nats: NatsProcess | undefined }> {
  const nats = kind === 'NATS' ? stack.adopt(await spawnNats(), (server) => server.stop()) : undefined;
  const DATA_DIR = scratchFolder(stack);
  const env = { ...gateway.env, DATA_DIR, NATS_URL: nats?.url, PORT: '0', LOG_LEVEL: 'silent' };
  const running = await runServices(await loadServices(...SERVICE_NAMES), { env });
  stack.defer(() => running.stop());
  return { ...running, nats };
}

/** Runs all five services over the wallets' histories, and weighs the bus's files once they have stopped. */
async function store(
  kind: (typeof BUSES)[number],
  { gateway, wallets }: Workload,
): Promise<{ bytes: number; decisions: number }> {
  await using stack = new AsyncDisposableStack();
  const { bus, stop, nats, dataDir } = await runAllOn(kind, gateway, stack);

  for (const wallet of wallets) await startWatching(bus, wallet, Date.now());
  let decisions = 0;
  for (const wallet of wallets) {
    await until(async () => (await bus.get(progress, wallet))?.phase === 'live');
    const seq = (await bus.get(progress, wallet))?.decisions ?? 0;
    if (seq > 0) await until(async () => (await bus.get(lessons, `${wallet}.${seq}`)) !== undefined);
    decisions += seq;
  }
  // Summaries and dry runs follow within a second or two.
  await sleep(2500);
  await stop();
  const files = globSync(nats ? join(nats.store, '**/msgs/*') : join(dataDir, 'bus.sqlite*'));
  return { bytes: files.reduce((sum, file) => sum + statSync(file).size, 0), decisions };
}
