import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addBulkWallets, Chain, syntheticKeypair } from '@shadowright/sandbox';
import type { BoardView } from '@shadowright/shared/api';
import { noRealData, realData } from '../../tests/support/data.ts';
import { BIN, operatorHeaders, runScript, startCli } from '../../tests/support/processes.ts';
import { scratchFolder, until } from './rig.ts';
import { atMost, percentile, type Row, timed } from './row.ts';

const WALLETS = 20;
const DECISIONS = 1000;

export async function* measureCommands(): AsyncGenerator<Row> {
  await using stack = new AsyncDisposableStack();
  const folder = scratchFolder(stack);
  const nothing = join(folder, 'nothing.mjs');
  writeFileSync(nothing, '');
  const [help = 0, node = 0] = await medians(21, [BIN, '--help'], [nothing]);
  yield atMost(3, 'starting Node', 'shadowright --help, ms', help, node);

  const file = join(folder, 'transactions.jsonl');
  writeFileSync(file, transactions());
  yield await perDecision('report', file, WALLETS * DECISIONS, 'synthetic transactions');
  yield await perDecision('backtest', file, WALLETS * DECISIONS, 'synthetic transactions');
  if (!noRealData) {
    const histories = realData('wallets/wallets.jsonl');
    const { stdout } = await runScript(BIN, ['backtest', histories, '--calls', '--predictor', 'habit-v2']);
    yield await perDecision('backtest', histories, stdout.split('\n').length - 1, 'real action sequences');
  }

  const startMs = await timed(async () => {
    const up = stack.adopt(
      startCli(['up', '--port', '0'], {}, folder),
      async (child) => void (await child.end()),
    );
    const route = `${(await up.ready()).url}/v1/wallets/${syntheticKeypair('Synthetic routine').toSuiAddress()}/board`;
    const headers = operatorHeaders(join(folder, '.shadowright'));
    await until(async () => {
      const { licences = [] } = (await (await fetch(route, { headers })).json()) as Partial<BoardView>;
      return licences.some(({ state }) => state === 'licensed');
    });
  });
  yield atMost(1, 'the limit', 'from `up` to a licence on the board, s', startMs / 1000, 15);
}

function transactions(): string {
  const chain = new Chain();
  const lines = addBulkWallets(chain, { wallets: WALLETS, decisions: DECISIONS }).flatMap(({ address }) => {
    const history = chain.ledger.histories.get(address);
    return Array.from({ length: DECISIONS }, (_, index) => JSON.stringify(history?.node(index)));
  });
  return lines.join('\n');
}

/** The whole command, start-up and reading included. */
async function perDecision(command: string, file: string, decisions: number, what: string): Promise<Row> {
  const [ours = 0, habit = 0] = await medians(
    3,
    ...['routine-v1', 'habit-v2'].map((name) => [BIN, command, file, '--predictor', name]),
  );
  const microseconds = (ms: number): number => (ms * 1000) / decisions;
  return atMost(
    3,
    'habit-v2',
    `${command} FILE of ${what}, µs a decision`,
    microseconds(ours),
    microseconds(habit),
  );
}

async function medians(runs: number, ...commands: string[][]): Promise<number[]> {
  const samples = commands.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, [script = '', ...args]] of commands.entries()) {
      const ms = await timed(async () => {
        const { code, stderr } = await runScript(script, args);
        if (code !== 0) throw new Error(stderr);
      });
      samples[index]?.push(ms);
    }
  }
  return samples.map((times) => percentile(0.5, times));
}
