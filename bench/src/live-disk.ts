import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { addBulkWallets, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import { lessons, permitEvents, startWatching } from '@shadowright/shared';
import { BUSES, MOST_BYTES, runAllOn } from './disk.ts';
import { atMost, type Row } from './row.ts';

const WALLETS = 40;
/** Long enough for each decision to get its dry run. */
const EVERY_MS = 3000;
const WARM_UP_MS = 15_000;
const MEASURED_MS = 15 * EVERY_MS;

/** What a decision adds when it is live and licensed, and so also has a dry run's event. */
export async function* measureLiveDisk(): AsyncGenerator<Row> {
  for (const kind of BUSES) {
    await using stack = new AsyncDisposableStack();
    const gateway = stack.adopt(await startGateway({ limits: NO_PLAN_LIMITS }), (open) => open.stop());
    const { bus, nats, dataDir } = await runAllOn(kind, gateway, stack);
    const until = Date.now() + WARM_UP_MS + MEASURED_MS + EVERY_MS;
    const wallets = addBulkWallets(gateway.chain, {
      wallets: WALLETS,
      decisions: 80,
      everyMs: EVERY_MS,
      until,
    });
    for (const { address } of wallets) await startWatching(bus, address, Date.now());
    const weigh = (): Promise<number[]> =>
      Promise.all([
        nats ? bytesInStreams(nats.url) : bytesInPages(join(dataDir, 'bus.sqlite')),
        count(bus.readKeys(lessons, {})),
        count(bus.readKeys(permitEvents, {})),
      ]);

    await sleep(WARM_UP_MS);
    const before = await weigh();
    await sleep(MEASURED_MS);
    const [bytes = 0, decisions = 0, events = 0] = (await weigh()).map(
      (now, index) => now - (before[index] ?? 0),
    );
    const name = `bytes a live decision with ${(events / decisions).toFixed(2)} events, ${kind}`;
    yield atMost(1, 'the limit', name, bytes / decisions, MOST_BYTES);
  }
}

async function count(messages: AsyncIterable<unknown>): Promise<number> {
  return (await Array.fromAsync(messages)).length;
}

/** Without the notes that were replaced, whose room NATS takes back a block at a time. */
async function bytesInStreams(url: string): Promise<number> {
  const connection = await connect({ servers: url });
  const streams = await Array.fromAsync((await jetstreamManager(connection)).streams.list());
  await connection.close();
  return streams.reduce((sum, { state }) => sum + state.bytes, 0);
}

function bytesInPages(path: string): number {
  using database = new DatabaseSync(path, { readOnly: true });
  return Number(
    database.prepare('SELECT page_count * page_size AS n FROM pragma_page_count, pragma_page_size').get()?.n,
  );
}
