import { DAY } from '@shadowright/core';
import { EmbeddedTransport, runForTest, SimulatedClock } from '@shadowright/shared/testing';
import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { readObserverSettings } from '../settings.ts';
import { CreditMeter } from './meter.ts';
import { total } from './spending.ts';

async function meters() {
  const { bus } = await runForTest([], { transport: new EmbeddedTransport(':memory:') });
  const clock = new SimulatedClock({ start: Date.UTC(2027, 0, 10) });
  return { bus, clock, open: () => CreditMeter.open(bus, clock, readObserverSettings({})) };
}

describe('the meter', () => {
  it('never under-counts after a crash, and writes off little', async () => {
    const { open } = await meters();
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom('poll', 'read'), { maxLength: 40 }), async (purposes) => {
        const meter = await open();
        const before = total(meter.spending.month);
        await Promise.all(purposes.map((purpose) => meter.spend(purpose, 2)));
        const writtenOff = total((await open()).spending.month) - before - 2 * purposes.length;
        expect(writtenOff).toBeGreaterThanOrEqual(0);
        expect(writtenOff).toBeLessThanOrEqual(20);
      }),
    );
  });

  it('is exact after a clean stop, without a write for each request', async () => {
    const { bus, open } = await meters();
    const writes = vi.spyOn(bus, 'put');
    const meter = await open();
    for (let request = 0; request < 100; request++) await meter.spend('poll', 2);
    await meter.close();
    expect((await open()).spending.month).toEqual({ poll: 200 });
    expect(writes.mock.calls.length).toSatisfy((count) => count > 0 && count < 25);
  });

  it("does not pay for a new month's requests from the last one's advance", async () => {
    const { clock, open } = await meters();
    const meter = await open();
    for (let request = 0; request < 5; request++) await meter.spend('poll', 2);
    clock.advance(30 * DAY);
    await meter.spend('poll', 2);
    expect((await open()).spending.month).toEqual({ poll: 2 });
  });
});
