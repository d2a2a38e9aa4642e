import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { measureBusyWallets, measureReplicas } from './busy-wallets.ts';
import { measureChores } from './chores.ts';
import { measureCommands } from './commands.ts';
import { measureCredits, measureStreamCredits } from './credits.ts';
import { measureDisk } from './disk.ts';
import { measureIdleWallets } from './idle-wallets.ts';
import { measureInterfaces } from './interfaces.ts';
import { measureLiveDisk } from './live-disk.ts';
import { measureLongHistory } from './long-history.ts';
import { measurePipeline } from './pipeline.ts';
import { measureReplay } from './replay.ts';
import { measureRevocation } from './revocation.ts';
import { measureRoutes } from './routes.ts';
import type { Row } from './row.ts';
import { measureManyWallets, measureScale } from './scale.ts';
import { measureWalrusWallets } from './walrus-wallets.ts';

const GROUPS: Record<string, () => AsyncIterable<Row>> = {
  pipeline: measurePipeline,
  credits: measureCredits,
  'idle-wallets': measureIdleWallets,
  revocation: () => measureRevocation(10_000),
  commands: measureCommands,
  replay: measureReplay,
  disk: measureDisk,
  routes: measureRoutes,
  interfaces: measureInterfaces,
  chores: measureChores,
  replicas: measureReplicas,
  scale: measureScale,
};

/** These take many minutes each, and run only with `--large`, or by name. */
const LARGE_GROUPS: typeof GROUPS = {
  'long-history': measureLongHistory,
  'live-disk': measureLiveDisk,
  'many-wallets': measureManyWallets,
  'busy-wallets': measureBusyWallets,
  'walrus-wallets': measureWalrusWallets,
  'many-revocations': () => measureRevocation(100_000),
  'many-chores': () => measureChores(10_000),
  'stream-credits': measureStreamCredits,
};

const ALL_GROUPS = { ...GROUPS, ...LARGE_GROUPS };
const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' }, large: { type: 'boolean' } },
  allowPositionals: true,
});
const chosen = positionals.length > 0 ? positionals : Object.keys(values.large ? ALL_GROUPS : GROUPS);
const figure = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

console.error(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
const rows: Row[] = [];
for (const name of chosen) {
  const measure = ALL_GROUPS[name];
  if (!measure)
    throw new Error(`No group is called "${name}". There are: ${Object.keys(ALL_GROUPS).join(', ')}.`);
  for await (const row of measure()) {
    rows.push(row);
    const against = `${figure(row.baseline)} (${figure(row.value / row.baseline)}x)`;
    const line = `${row.met ? 'met   ' : 'MISSED'} ${row.name}: ${figure(row.value)} against ${against}; ${row.target}`;
    (values.json ? console.error : console.log)(line);
  }
}
if (values.json) console.log(JSON.stringify(rows, null, 2));
