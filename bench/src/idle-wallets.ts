import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { observer } from '@shadowright/observer';
import { NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import { openEmbedded, runServices, startWatching } from '@shadowright/shared';
import { walletsNamed } from './feeder.ts';
import { scratchFolder, until } from './rig.ts';
import { atMost, type Row } from './row.ts';

const WALLETS = 10_000;
/** 100,000 wallets then take a third of the 300 MB that a service may use. */
const LIMIT_BYTES = 1000;

/** How much the observer's heap grows with each idle wallet, once the caches that have a limit are full. */
export async function* measureIdleWallets(): AsyncGenerator<Row> {
  await using stack = new AsyncDisposableStack();
  const gateway = stack.adopt(await startGateway({ limits: NO_PLAN_LIMITS }), (open) => open.stop());
  const env = { ...gateway.env, PORT: '0', LOG_LEVEL: 'error', DATA_DIR: scratchFolder(stack) };
  const running = await runServices([observer], { env, transport: await openEmbedded(':memory:') });
  stack.defer(() => running.stop());
  setFlagsFromString('--expose-gc');
  // Otherwise the heap also shrinks by the code that only starting needed.
  setFlagsFromString('--no-flush-bytecode');

  const heapWith = async (batches: number): Promise<number> => {
    for (const wallet of walletsNamed(`batch ${batches}`, WALLETS))
      await startWatching(running.bus, wallet, Date.now());
    const live = `shadowright_observed_wallets{phase="live"} ${batches * WALLETS}\n`;
    await until(async () => (await running.metrics.metrics()).includes(live), 250);
    // Finalisers run between collections, and let go of more.
    for (let pass = 0; pass < 4; pass++) {
      runInNewContext('gc')();
      await sleep(250);
    }
    return process.memoryUsage().heapUsed;
  };
  await heapWith(1);
  const before = await heapWith(2);
  await heapWith(3);
  const bytes = ((await heapWith(4)) - before) / (2 * WALLETS);
  yield atMost(1, 'the limit', "the observer's heap for an idle wallet, bytes", bytes, LIMIT_BYTES);
}
