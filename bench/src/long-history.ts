import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import type { Memory } from '@shadowright/core';
import { addressOf, anAction, memoriesOf, TEST_KEYS } from '@shadowright/core/testing';
import { PackedHistory, signLicence, writeLicenceJson } from '@shadowright/memory';
import { NO_PLAN_LIMITS, startGateway, startRelayer } from '@shadowright/sandbox';
import { archiveStatus, type ServiceName, watches, whichPredictor } from '@shadowright/shared';
import { runCli, startCli } from '../../tests/support/processes.ts';
import { Rig, scratchFolder, until } from './rig.ts';
import { type Row, timed } from './row.ts';

const DECISIONS = Number(process.env.BENCH_DECISIONS ?? 100_000);
const LIMIT_MB = 300;
const WALLET = addressOf('long history');
const ACTIONS = [anAction('claim'), anAction('swap'), anAction('transfer')];
/** Writes wait for the import, and then the backlog goes in packs, as it would at the real relayer's limits. */
const RELAYER = {
  limits: { perMinute: 6000, perHour: Math.ceil(DECISIONS / 5), readsPerMinute: 6000 },
  delays: { writeMs: 600 },
  faults: { writesPaused: true },
};

/** The peak memory of each command and service while one long history is verified, imported, exported and restored. */
export async function* measureLongHistory(): AsyncIterable<Row> {
  await using stack = new AsyncDisposableStack();
  const folder = scratchFolder(stack);
  const [given, exported] = [join(folder, 'given.json'), join(folder, 'exported.json')];
  const relayer = stack.adopt(await startRelayer(RELAYER), (started) => started.stop());
  const measured = (name: string): Record<string, string> => ({
    ...relayer.env,
    SUI_NETWORK: 'sandbox',
    NODE_OPTIONS: `--import=${pathToFileURL(join(import.meta.dirname, 'report-peak.js'))}`,
    PEAK_FILE: join(folder, name),
  });
  const peakOf = (name: string, what: string): Row => {
    const value = Number(readFileSync(join(folder, name), 'utf8')) / 1e6;
    return {
      name: `${what}, ${DECISIONS} decisions, MB`,
      value,
      baseline: LIMIT_MB,
      target: `under ${LIMIT_MB} MB`,
      met: value < LIMIT_MB,
    };
  };
  const command = async (args: string[], env: object = {}): Promise<Row> => {
    const ms = await timed(async () => {
      const { code, stderr } = await runCli(args, {
        DATA_DIR: folder,
        PORT: '1',
        ...env,
        ...measured('command'),
      });
      if (code !== 0) throw new Error(`${args[0]} failed: ${stderr}`);
    });
    return peakOf(
      'command',
      `${args[0]}${'SHADOWRIGHT_URL' in env ? '' : ' with no instance'} (${Math.round(ms / 1000)} s)`,
    );
  };
  const serve = async (
    rig: Rig,
    name: ServiceName,
  ): Promise<{ url: string; stop(during: string): Promise<Row> }> => {
    const child = startCli(['serve', name], { ...rig.self.env, ...measured(name) });
    const { url } = await rig.own(child);
    return { url, stop: (during) => child.end('SIGTERM').then(() => peakOf(name, `${name}, ${during}`)) };
  };

  {
    await using rig = await Rig.open();
    const { bus, env } = rig.self;
    const [importing, judge, predictor] = await Promise.all([
      serve(rig, 'permits'),
      serve(rig, 'judge'),
      serve(rig, 'predictor'),
    ]);
    const instance = { ...env, SHADOWRIGHT_URL: importing.url };
    await writeLicence(given, (await bus.ask(whichPredictor, {})).name);
    yield await command(['import', given, `--trust=${TEST_KEYS.signing.publicKey}`], instance);
    yield await importing.stop('importing');
    const permits = await serve(rig, 'permits');
    instance.SHADOWRIGHT_URL = permits.url;
    relayer.faults.writesPaused = false;
    yield await command(['export', WALLET, '--out', exported], instance);
    yield await command(['verify', exported]);
    await until(async () => (await bus.get(archiveStatus, WALLET))?.stored === DECISIONS, 250);
    yield await command(['restore', WALLET], instance);
    yield await permits.stop('exporting and restoring');
    yield await judge.stop('writing to Walrus and restoring');
    yield await predictor.stop('learning the history');
  }
  yield await command(['restore', WALLET]);

  await using wiped = await Rig.open();
  const judge = await serve(wiped, 'judge');
  await until(async () => (await wiped.self.bus.get(watches, WALLET)) !== undefined, 250);
  yield await judge.stop('restoring to an empty bus');

  const gateway = stack.adopt(await startGateway({ limits: NO_PLAN_LIMITS }), (open) => open.stop());
  const { PEAK_FILE, NODE_OPTIONS } = measured('up');
  const up = startCli(['up'], { ...gateway.env, PEAK_FILE, NODE_OPTIONS, DATA_DIR: folder, PORT: '0' });
  const alone = { SHADOWRIGHT_URL: (await wiped.own(up)).url };
  await command(['import', given, `--trust=${TEST_KEYS.signing.publicKey}`], alone);
  await command(['export', WALLET, '--out', exported], alone);
  await up.end('SIGTERM');
  yield peakOf('up', 'up, importing and exporting');
}

async function writeLicence(path: string, predictor: string): Promise<void> {
  const history = new PackedHistory();
  // Only the last memory and their number matter to the next.
  const earlier: Memory[] = [];
  while (history.count < DECISIONS) {
    const turns = Array.from({ length: Math.min(1000, DECISIONS - history.count) }, (_, index) => ({
      action: ACTIONS[index % ACTIONS.length] ?? anAction('stake'),
      predictor,
    }));
    const added = memoriesOf(WALLET, turns, earlier).slice(history.count);
    for (const { text } of added) history.add(text);
    earlier[history.count - 1] = added.at(-1) as Memory;
  }
  const facts = {
    network: 'sandbox',
    wallet: WALLET,
    exportedAt: 1,
    count: DECISIONS,
    head: earlier.at(-1)?.hash ?? '',
  } as const;
  await pipeline(
    writeLicenceJson(signLicence(TEST_KEYS.signing, facts, {}), history.texts()),
    createWriteStream(path),
  );
}
