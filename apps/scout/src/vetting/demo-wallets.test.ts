import { DAY, HOUR } from '@shadowright/core';
import { openDemoChain } from '@shadowright/sandbox';
import { classify, readTransaction } from '@shadowright/sui';
import { expect, it } from 'vitest';
import { vet } from './vet.ts';

const START = Date.UTC(2027, 0, 1);

it("of the demo's wallets only the bot looks automated, however long the demo runs", () => {
  const clock = { time: START, now: () => clock.time };
  const { chain, wallets, close } = openDemoChain({ clock, population: { size: 0 } });
  clock.time += 2 * DAY;
  chain.head();
  close();
  for (const { address, role } of wallets) {
    const steps = chain.ledger.histories.get(address).nodes.map((node) => {
      const transaction = readTransaction(node);
      return { at: transaction.at, action: classify(transaction).activity.action };
    });
    for (const lasted of [0, HOUR / 20, HOUR / 4, HOUR, 8 * HOUR, 2 * DAY]) {
      const { verdict, reasons } = vet(steps.filter(({ at }) => at <= START + lasted));
      expect(verdict === 'bot', `${role} after ${lasted} ms: ${reasons}`).toBe(role === 'bot');
    }
  }
});
