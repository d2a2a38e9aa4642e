import { type Decision, InputError, messageOf } from '@shadowright/core';
import {
  NumberedDecisions,
  readTransaction,
  requireObjectTypes,
  type SuiTransaction,
  transactionsIn,
} from '@shadowright/sui/classify';
import { Progress } from '../terminal.ts';
import { readJsonObjects } from './json-file.ts';

/** What `read` makes of each transaction in a file, whether it holds nodes, pages or whole answers of Sui's GraphQL. */
export async function* readNodes<T>(path: string, read: (node: unknown) => T): AsyncGenerator<T> {
  const readAll = (json: unknown): T[] =>
    transactionsIn(json).map((node, index, nodes) => {
      try {
        return read(node);
      } catch (error) {
        throw nodes.length > 1 ? new InputError(`transaction ${index + 1}: ${messageOf(error)}`) : error;
      }
    });
  for await (const values of readJsonObjects(path, readAll)) yield* values;
}

/** The file's transactions in its order. One that lacks a part that classifying needs is refused. */
export function readTransactions(path: string): AsyncGenerator<SuiTransaction> {
  return readNodes(path, (node) => {
    const transaction = readTransaction(node);
    requireObjectTypes(transaction);
    return transaction;
  });
}

/** Each sender's decisions in a file of Sui GraphQL transactions, numbered in chain order. */
export async function readDecisions(path: string): Promise<Map<string, Decision[]>> {
  using progress = new Progress();
  const decisions = new NumberedDecisions();
  let count = 0;
  for await (const transaction of readTransactions(path)) {
    decisions.add(transaction);
    progress.update(`Read ${++count} transactions`);
  }
  return decisions.byWallet();
}
