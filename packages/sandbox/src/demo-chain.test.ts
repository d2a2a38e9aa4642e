import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, DEFAULT_POLICY, findChores, HOUR, NO_CHORES, scheduleOf, tallyChores } from '@shadowright/core';
import { scratchFolder } from '@shadowright/shared/testing';
import { classify, readTransaction } from '@shadowright/sui';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openDemoChain } from './demo-chain.ts';
import { ONE_SUI } from './move/mainnet.ts';
import { RECIPIENTS } from './wallets/scripts.ts';

function open(options, clock = { time: Date.UTC(2027, 0, 1), now: () => clock.time }) {
  const demo = openDemoChain({ clock, population: { size: 0 }, ...options });
  onTestFinished(demo.close);
  const nodes = (wallet = demo.wallets[0]) => {
    demo.chain.head();
    return demo.chain.ledger.histories.get(wallet.address).nodes;
  };
  return { ...demo, clock, nodes, digests: () => nodes().map(({ digest }) => digest) };
}

const activityOf = (node) => classify(readTransaction(JSON.parse(JSON.stringify(node)))).activity;

describe('the demo wallets', () => {
  it('all say that they are synthetic, and make only decisions, in the past and live', () => {
    const { wallets, nodes, clock } = open();
    clock.time += 150_000;
    for (const wallet of wallets) {
      expect(wallet.name).toMatch(/^Synthetic /);
      const idleFor = clock.time - Date.parse(nodes(wallet).at(-1).effects.timestamp);
      expect(idleFor).toBeLessThan(['routine', 'payer', 'busy'].includes(wallet.role) ? 4 * DAY : 31_000);
      expect(nodes(wallet).filter((node) => !activityOf(node))).toEqual([]);
    }
  });

  it('the routine passes on exactly what it redeemed, every four days, and is due at the start', () => {
    const { nodes, clock } = open({ roles: ['routine'] });
    const [claim, redeem, send] = nodes().slice(-3).map(activityOf);
    expect(redeem.footprint.spent).toEqual(claim.footprint.received);
    expect(send.footprint.paid).toEqual([{ ...redeem.footprint.received[0], to: RECIPIENTS.savings }]);
    const daysAgo = (index) => (clock.time - Date.parse(nodes().at(index).effects.timestamp)) / DAY;
    expect(daysAgo(-1)).toBeGreaterThan(3.25);
    expect(daysAgo(-4) - daysAgo(-1)).toBeCloseTo(4, 0);
  });

  it.each(['2027-01-01T00:20Z', '2027-03-31T18:00Z', '2027-06-15T09:00Z', '2028-02-29T12:00Z'])(
    'the busy person has three licensed chores, and rent and a purchase are due, when it starts at %s',
    (start) => {
      const now = Date.parse(start);
      const { nodes } = open({ roles: ['busy'] }, { now: () => now });
      const tally = nodes().reduce((before, node, index) => {
        const observed = { seq: index + 1, at: Date.parse(node.effects.timestamp), timing: 'replayed' };
        return tallyChores(
          before,
          { ...observed, action: activityOf(node).action, byAgent: false },
          DEFAULT_POLICY,
        );
      }, NO_CHORES);
      const chores = findChores(tally, DEFAULT_POLICY, now).map(({ actions, standing, series }) => [
        actions.map(({ verb }) => verb).join(),
        standing.state,
        scheduleOf(series, 'UTC').firstDueAt < now,
      ]);
      expect(chores.sort()).toEqual([
        ['claim,unstake,send', 'licensed', false],
        ['send', 'licensed', true],
        ['swap', 'licensed', true],
      ]);
    },
  );

  it('keep their addresses under another seed, and behave otherwise', () => {
    const [one, other] = [1, 2].map((seed) => open({ seed, roles: ['dabbler'] }));
    expect(one.wallets).toEqual(other.wallets);
    expect(one.digests()).not.toEqual(other.digests());
  });

  it('stand still when they are not live', () => {
    const { clock, digests } = open({ roles: ['learner'], live: false });
    clock.time += DAY;
    expect(digests()).toHaveLength(4);
  });

  it('slow down, so that a year adds under a thousand transactions', () => {
    const { clock, digests } = open({ roles: ['learner'] });
    clock.time += 365 * DAY;
    expect(digests().length).toBeLessThan(1000);
  });
});

describe('with a data folder', () => {
  it('a restart continues the history, outside transactions included, however the time passed', async () => {
    const run = fc.record({
      lasts: fc.nat(20_000),
      acts: fc.nat(3),
      pause: fc.constantFrom(0, 700, HOUR, 400 * DAY),
    });
    await fc.assert(
      fc.property(fc.array(run, { minLength: 2, maxLength: 4 }), (runs) => {
        const options = { dataDir: scratchFolder(), roles: ['learner'] };
        let clock;
        let shown = [];
        for (const { lasts, acts, pause } of runs) {
          const demo = open(options, clock);
          clock = demo.clock;
          expect(demo.nodes().slice(0, shown.length)).toEqual(shown);
          expect(demo.nodes().length - shown.length).toBeLessThan(6);
          clock.time += lasts;
          for (let count = 0; count < acts; count += 1)
            demo.chain.act(demo.wallets[0].address, { do: 'stake', amount: ONE_SUI });
          shown = demo.nodes();
          demo.close();
          clock.time += pause;
        }
      }),
      { numRuns: 10 },
    );
  });

  it('a second sandbox is refused', () => {
    const options = { dataDir: scratchFolder(), roles: [] };
    open(options);
    expect(() => open(options)).toThrow(/Another Shadowright is using/);
  });

  it('another seed is refused', () => {
    const options = { dataDir: scratchFolder(), roles: [] };
    open({ ...options, seed: 3 }).close();
    expect(() => open({ ...options, seed: 4 })).toThrow(/made with seed 3/);
  });

  it('a damaged journal is named, and not replaced', () => {
    const dataDir = scratchFolder();
    writeFileSync(join(dataDir, 'chain.sqlite'), 'not a database, but long enough to be read as one');
    expect(() => open({ dataDir })).toThrow(`Delete ${dataDir} to start afresh`);
  });
});
