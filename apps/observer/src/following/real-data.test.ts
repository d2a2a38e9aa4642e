import { readFileSync } from 'node:fs';
import { DecisionBook, readTransaction } from '@shadowright/sui';
import { describe, expect, it } from 'vitest';
import { noRealData, realData } from '../../../../tests/support/data.ts';
import { Stage } from '../testing.ts';

async function bothWays(file: string) {
  const transactions = readFileSync(realData(file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const book = new DecisionBook();
  for (const json of transactions) book.add(readTransaction(json));
  const wallets = [...book.byWallet().keys()];

  const stage = await Stage.open({ transactions, env: { POLL_IDLE_MS: '3600000' } });
  await stage.watch(...wallets);
  await stage.startObserver();
  for (const wallet of wallets) await stage.reaches(wallet, { phase: 'live' });
  const observed = await Promise.all(wallets.map((wallet) => stage.decisionsOf(wallet)));
  return { observed: observed.flat(), fromFile: [...book.byWallet().values()].flat() };
}

describe.skipIf(noRealData)('real mainnet transactions', () => {
  it("give two market makers' decisions through the gateway just as from their file", async () => {
    const { observed, fromFile } = await bothWays('sui/busy-wallet.jsonl');
    expect(observed).toEqual(fromFile);
  });

  // Targets may differ here: a gateway knows a package's first version where a file can only infer it.
  it('are all read, whatever their shape', async () => {
    const { observed, fromFile } = await bothWays('sui/transactions.jsonl');
    expect(observed).toMatchObject(fromFile.map(({ digest, seq, amount }) => ({ digest, seq, amount })));
  });
});
