import { type Activity, InputError } from '@shadowright/core';
import { readSequence, type Sequence } from '@shadowright/predictors';
import { readJsonObjects } from './json-file.ts';

/** A file of Sui transactions also gives what each step did in full. */
export interface FileHistory extends Sequence {
  activities?: Activity[];
}

/** Each wallet's history, from a file of action sequences or of Sui transactions. Its first line says which. */
export async function* readHistories(path: string): AsyncGenerator<FileHistory> {
  const wallets = new Set<string>();
  const lines = readJsonObjects(path, (json) => {
    if (wallets.size === 0 && !isSequence(json)) return null;
    const history = readSequence(json);
    if (wallets.has(history.wallet)) throw new InputError(`wallet ${history.wallet} already has a line`);
    wallets.add(history.wallet);
    return history;
  });
  for await (const history of lines) {
    if (history === null) break;
    yield history;
  }
  if (wallets.size === 0) yield* readSuiHistories(path);
}

function isSequence(json: unknown): boolean {
  if (typeof json !== 'object' || json === null) return false;
  // Whoever saved a wallet's transactions may have named it beside them.
  return 'actions' in json || ('wallet' in json && !JSON.stringify(json).includes('"transactionJson"'));
}

async function* readSuiHistories(path: string): AsyncGenerator<FileHistory> {
  const { readDecisions } = await import('./transaction-file.ts');
  for (const [wallet, decisions] of await readDecisions(path)) {
    const steps = decisions.map(({ at, action, amount, footprint }) => ({
      at,
      action,
      amount: amount === null ? null : Number(amount),
      received: footprint.received.map(({ coin }) => coin),
    }));
    yield { wallet, steps, activities: decisions };
  }
}
