import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describeIssues, InputError } from '@shadowright/core';
import { startSandbox, type TransactionNode, transactionNodeSchema } from '@shadowright/sandbox';
import { readProcessSettings, readTextFile, replaceFile } from '@shadowright/shared/settings';
import { readTransaction } from '@shadowright/sui/classify';
import { type CommonOptions, environment } from '../environment.ts';
import { readNodes } from '../files/transaction-file.ts';
import { stopOnSignal } from '../services.ts';
import { print, printJson } from '../terminal.ts';

const DEFAULT_PORT = 8790;
const HIGHEST_PORT = 65_534;

export async function sandbox(
  options: CommonOptions & {
    file?: string;
    floor?: number;
    olderServer?: boolean;
    out?: string;
    force?: boolean;
  },
): Promise<void> {
  const { port = DEFAULT_PORT, file, floor, olderServer } = options;
  if (port > HIGHEST_PORT)
    throw new InputError(`--port can be ${HIGHEST_PORT} at most: the relayer takes the next.`);
  const { HOST: host, DATA_DIR } = readProcessSettings(environment());
  const transactions = file === undefined ? undefined : await readLoadable(file);
  const running = await startSandbox({
    host,
    port,
    floor,
    olderServer,
    transactions,
    dataDir: join(DATA_DIR, 'sandbox'),
  });
  stopOnSignal(running);
  const lines = Object.entries(running.env).map(([name, value]) => `${name}=${quoted(value)}`);
  if (options.out) await writeSettings(options.out, lines, options.force);
  if (options.json) return printJson(running.env);
  if (options.out) return;
  print(...lines);
  process.stderr.write('The sandbox is running. Put these lines in .env, or export them. Ctrl-C stops it.\n');
}

async function readLoadable(path: string): Promise<TransactionNode[]> {
  const nodes = await Array.fromAsync(
    readNodes(path, (json) => {
      const node = transactionNodeSchema.safeParse(json);
      if (node.success) return withListedTypes(node.data, json);
      throw new InputError(`expected a Sui GraphQL transaction (${describeIssues(node.error)})`);
    }),
  );
  if (nodes.length === 0) throw new InputError(`${path} holds no transactions.`);
  return nodes;
}

/** A file from an older server has its object types in `objectChanges`, and the gateway keeps them in the effects. */
function withListedTypes(node: TransactionNode, json: unknown): TransactionNode {
  if (!(json as { effects: { objectChanges?: unknown } }).effects.objectChanges) return node;
  const types = new Map(
    readTransaction(json).objectChanges.map(({ objectId, objectType }) => [objectId, objectType]),
  );
  for (const change of node.effects.effectsJson.changedObjects ?? [])
    change.objectType ??= types.get(change.objectId);
  return node;
}

async function writeSettings(path: string, lines: string[], force = false): Promise<void> {
  const withoutPorts = (line: string): string => line.replace(/:\d+/g, '');
  const isOwn = (line: string): boolean =>
    !line.trim() || lines.map(withoutPorts).includes(withoutPorts(line));
  const isTaken = !force && statSync(path, { throwIfNoEntry: false })?.isFile();
  if (isTaken && !readTextFile(path).split('\n').every(isOwn)) {
    throw new InputError(`${path} holds other settings. Name another file, or add --force to replace them.`);
  }
  await replaceFile(path, `${lines.join('\n')}\n`);
}

/** In a way that a shell and a `.env` file read alike. */
function quoted(value: string): string {
  return /^[\w:/.-]*$/.test(value) ? value : `'${value}'`;
}
