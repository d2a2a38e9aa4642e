import { CATEGORIES, describeAction, plural, shortId } from '@shadowright/core';
import {
  type Classification,
  classify,
  describeAmount,
  knownName,
  type SuiTransaction,
} from '@shadowright/sui/classify';
import { readTransactions } from '../files/transaction-file.ts';
import { Progress, paint, print, printJson, table } from '../terminal.ts';

const HEADING = ['Time (UTC)', 'Digest', 'Sender', 'Category', 'Action', 'Amount', 'Why'];

/** `shadowright classify FILE`: one row for each transaction, in the file's order. */
export async function classifyFile(path: string, options: { json?: boolean }): Promise<void> {
  const transactions = readTransactions(path);
  if (options.json) {
    for await (const transaction of transactions) printJson(toLine(transaction, classify(transaction)));
  } else {
    await printTable(transactions);
  }
}

function toLine({ digest, sender, at, checkpoint }: SuiTransaction, result: Classification): object {
  if ('skip' in result) return { digest, category: 'skip', reason: result.skip, sender, at, checkpoint };
  const { action, amount, reason, footprint } = result.activity;
  const protocol = knownName(action.target) ?? null;
  return { digest, ...action, protocol, amount, reason, sender, at, checkpoint, footprint };
}

async function printTable(transactions: AsyncIterable<SuiTransaction>): Promise<void> {
  const rows: string[][] = [];
  const counts = new Map<string, number>();
  {
    using progress = new Progress();
    for await (const transaction of transactions) {
      const result = classify(transaction);
      const category = 'skip' in result ? 'skip' : result.activity.action.category;
      counts.set(category, (counts.get(category) ?? 0) + 1);
      rows.push(toRow(transaction, result));
      progress.update(`Classified ${rows.length} transactions`);
    }
  }
  const tally = [...CATEGORIES, 'skip']
    .filter((name) => counts.has(name))
    .map((name) => `${counts.get(name)} ${name}`);
  const total = plural(rows.length, 'transaction');
  print(
    rows.length === 0 ? total : `${table([HEADING, ...rows]).join('\n')}\n\n${total}: ${tally.join(', ')}`,
  );
}

function toRow({ digest, sender, at }: SuiTransaction, result: Classification): string[] {
  const start = [
    new Date(at).toISOString().slice(0, 16).replace('T', ' '),
    `${digest.slice(0, 8)}…`,
    shortId(sender),
  ];
  if ('skip' in result)
    return [...start, paint('dim', 'skip'), '', '', paint('dim', result.skip.slice(0, 80))];
  const { action, amount, reason } = result.activity;
  const moved = action.coin && amount !== null ? describeAmount(action.coin, amount) : '';
  return [...start, action.category, describeAction(action, knownName), moved, paint('dim', reason)];
}
