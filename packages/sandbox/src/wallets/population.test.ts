import { DAY, HOUR } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { Chain } from '../chain/chain.ts';
import { firstWhere } from '../chain/history.ts';
import { addBulkWallets } from './bulk.ts';
import { addPopulation, BOT_KINDS } from './population.ts';

const NOW = Date.UTC(2027, 0, 1);
const newChain = () => new Chain({ clock: { now: () => NOW } });

describe('the population', () => {
  const chain = newChain();
  const senders = addPopulation(chain).map((sender) => {
    const history = chain.ledger.histories.get(sender.address);
    const count = firstWhere(history.length, (index) => history.time(index) > NOW);
    const recent = Math.min(count, 300);
    const times = Array.from({ length: recent }, (_, index) => history.time(count - recent + index));
    return { ...sender, history, count, times };
  });
  const ofKind = (kind) => senders.filter((sender) => sender.kind === kind);
  const hoursOfDay = ({ times }) => new Set(times.map((time) => Math.floor(time / HOUR) % 24)).size;

  it('is mostly bots, of every kind', () => {
    expect(senders).toHaveLength(250);
    expect(senders.filter(({ truth }) => truth === 'human')).toHaveLength(16);
    expect(BOT_KINDS.map((kind) => ofKind(kind).length)).toEqual([44, 44, 44, 44, 44]);
  });

  it('has each sender in order, and staking or swapping in the last five minutes', () => {
    for (const { history, count, times } of senders) {
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      const emitting = [1, 2, 3]
        .map((back) => count - back)
        .filter((index) => index >= 0 && history.time(index) > NOW - 301_000)
        .flatMap((index) => history.node(index).effects.events.nodes);
      expect(JSON.stringify(emitting)).toMatch(/StakingRequestEvent|SwapEvent|OrderFilled/);
    }
  });

  it('has people who sleep and have weeks behind them, and newcomers who have days', () => {
    for (const person of ofKind('person')) {
      expect(hoursOfDay(person)).toBeLessThanOrEqual(14);
      expect(NOW - person.times[0]).toBeGreaterThan(28 * DAY);
    }
    expect(Math.max(...ofKind('newcomer').map(({ count }) => count))).toBeLessThan(15);
  });

  it('has bots that send thousands a day, and bots that never sleep', () => {
    expect(Math.min(...ofKind('busy').map(({ count }) => count))).toBeGreaterThan(30_000);
    expect(Math.min(...ofKind('sleepless').map(hoursOfDay))).toBe(24);
  });
});

describe('bulk wallets', () => {
  it('give the same successful transactions, whatever order they are read in', () => {
    const read = (indexes) => {
      const chain = newChain();
      const [{ address }] = addBulkWallets(chain, { wallets: 1, decisions: 40, surprises: 0.2 });
      return indexes.map((index) => chain.ledger.histories.get(address).node(index));
    };
    const indexes = [...Array(40).keys()];
    const nodes = read(indexes);
    expect(read(indexes.toReversed()).toReversed()).toEqual(nodes);
    expect(new Set(nodes.map(({ digest }) => digest)).size).toBe(40);
    expect(nodes.filter(({ effects }) => effects.status !== 'SUCCESS')).toEqual([]);
  });
});
