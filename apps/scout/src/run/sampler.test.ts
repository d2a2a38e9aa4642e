import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Sampler } from './sampler.ts';

const HEAD = 100_000;

/** Reads until the sampler has had enough. `events` are in chain order. */
function sampleAll(events, known = new Set()) {
  const sampler = new Sampler(['type'], known);
  let requests = 0;
  for (let windows = sampler.nextWindows(); windows.length > 0; windows = sampler.nextWindows()) {
    const pages = windows.map(({ after, before }) => {
      const within = events.filter(({ at }) => at > (after ?? 0) && at < (before ?? Infinity));
      const page = within.slice(-50);
      return {
        senders: page.map(({ sender }) => sender),
        oldest: page[0]?.at ?? null,
        hasMore: within.length > 50,
      };
    });
    sampler.learn(HEAD, pages);
    requests += 1;
  }
  return { senders: sampler.senders, requests };
}

it('misses no sender between two windows, however the events are spread', async () => {
  const gaps = fc.array(fc.oneof(fc.nat(2), fc.nat(150)), { maxLength: 600, size: 'max' });
  await fc.assert(
    fc.property(gaps, (gaps) => {
      let at = 1;
      const events = gaps.map((gap, index) => {
        at += gap;
        return { at, sender: `s${index}` };
      });
      expect(sampleAll(events).senders).toHaveLength(events.length);
    }),
  );
});

it('gets past a checkpoint that holds more events than a page', () => {
  const crowd = Array.from({ length: 200 }, () => ({ at: 500, sender: 'bot' }));
  expect(sampleAll([{ at: 499, sender: 'person' }, ...crowd]).senders).toEqual(['person', 'bot']);
});

it('stops once it meets only senders that it knows', () => {
  const events = Array.from({ length: 30_000 }, (_, index) => ({
    at: HEAD - 30_000 + index,
    sender: `bot${index % 2}`,
  }));
  expect(sampleAll(events, new Set(['bot0']))).toEqual({ senders: ['bot1'], requests: 9 });
});
