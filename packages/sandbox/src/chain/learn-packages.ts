import { InputError } from '@shadowright/core';
import { inferOriginals, packagesToResolve, readTransaction, type SuiTransaction } from '@shadowright/sui';
import type { TransactionNode } from './node.ts';
import type { Packages } from './packages.ts';

/** A file holds no lines of upgrades, so they are inferred as when it is read offline. */
export function learnPackages(nodes: readonly TransactionNode[], packages: Packages): void {
  const transactions = nodes.flatMap(readable);
  for (const [id, original] of transactions.flatMap((one) => [...inferOriginals(one)]))
    packages.learn(id, original);
  for (const id of transactions.flatMap(packagesToResolve)) packages.learn(id, id);
}

/** One that cannot be read is served all the same: a client must deal with it. */
function readable(node: TransactionNode): SuiTransaction[] {
  try {
    return [readTransaction(node)];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
