import type { Decision } from '@shadowright/core';
import { DecisionBook, readTransaction } from '@shadowright/sui';
import { readJsonLines } from './json-lines.ts';
import { Progress } from './terminal.ts';

/** Each sender's decisions in a file of Sui GraphQL transactions, numbered in chain order. */
export async function readDecisions(path: string): Promise<Map<string, Decision[]>> {
  using progress = new Progress();
  const book = new DecisionBook();
  let count = 0;
  for await (const transaction of readJsonLines(path, readTransaction)) {
    book.add(transaction);
    progress.update(`Read ${++count} transactions`);
  }
  return book.byWallet();
}
