import { DAY } from '@shadowright/core';
import { EmbeddedTransport, runForTest, SimulatedClock } from '@shadowright/shared/testing';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readObserverSettings } from '../settings.ts';
import { spending } from '../streams.ts';
import { Ledger } from './ledger.ts';
import { total } from './spending.ts';

async function books() {
  const { bus } = await runForTest([], { transport: new EmbeddedTransport(':memory:') });
  const clock = new SimulatedClock({ start: Date.UTC(2027, 0, 10) });
  return { bus, clock, open: () => Ledger.open(bus, clock, readObserverSettings({})) };
}

describe('the ledger', () => {
  it('never under-counts after a crash, and writes off little', async () => {
    const { open } = await books();
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom('poll', 'read'), { maxLength: 40 }), async (purposes) => {
        const ledger = await open();
        const before = total(ledger.book.month);
        await Promise.all(purposes.map((purpose) => ledger.spend(purpose, 2)));
        const writtenOff = total((await open()).book.month) - before - 2 * purposes.length;
        expect(writtenOff).toBeGreaterThanOrEqual(0);
        expect(writtenOff).toBeLessThanOrEqual(20);
      }),
    );
  });

  it('is exact after a clean stop, without a write for each request', async () => {
    const { bus, open } = await books();
    const ledger = await open();
    for (let request = 0; request < 100; request++) await ledger.spend('poll', 2);
    await ledger.close();
    expect((await open()).book.month).toEqual({ poll: 200 });
    expect(await bus.lastPosition(spending)).toBeLessThan(25);
  });

  it("does not pay for a new month's requests from the last one's advance", async () => {
    const { clock, open } = await books();
    const ledger = await open();
    for (let request = 0; request < 5; request++) await ledger.spend('poll', 2);
    clock.advance(30 * DAY);
    await ledger.spend('poll', 2);
    expect((await open()).book.month).toEqual({ poll: 2 });
  });
});
