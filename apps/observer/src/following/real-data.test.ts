import { readFileSync } from 'node:fs';
import { NumberedDecisions, readTransaction } from '@shadowright/sui';
import { describe, expect, it } from 'vitest';
import { noRealData, realData } from '../../../../tests/support/data.ts';
import { Stage } from '../testing.ts';

async function bothWays(file: string) {
  const transactions = readFileSync(realData(file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const numbered = new NumberedDecisions();
  for (const json of transactions) numbered.add(readTransaction(json));
  const wallets = [...numbered.byWallet().keys()];

  const stage = await Stage.open({ transactions, env: { POLL_IDLE_MS: '3600000' } });
  await stage.watch(...wallets);
  await stage.startObserver();
  for (const wallet of wallets) await stage.reaches(wallet, { phase: 'live' });
  const observed = await Promise.all(wallets.map((wallet) => stage.decisionsOf(wallet)));
  return { observed: observed.flat(), fromFile: [...numbered.byWallet().values()].flat() };
}

describe.skipIf(noRealData)('real mainnet transactions', () => {
  it.each(['busy-wallet', 'transactions'])(
    'in %s give the same decisions through the gateway as from their file',
    async (name) => {
      const { observed, fromFile } = await bothWays(`sui/${name}.jsonl`);
      expect(fromFile.length).toBeGreaterThan(50);
      expect(observed).toEqual(fromFile);
    },
  );
});
