import { setAside } from '@shadowright/bus';
import { addressOf } from '@shadowright/core/testing';
import { progress } from '@shadowright/shared';
import { EmbeddedTransport, runForTest } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { ProgressNote } from './progress-note.ts';

const wallet = addressOf('owner');
const LIVE = { phase: 'live', share: 1, problem: null };
const HALTED = { phase: 'halted', share: 1, problem: 'The gateway is confused.' };

it.each([
  { lost: 1, crashes: false },
  { lost: 2, crashes: false },
  { lost: 1, crashes: true },
  { lost: 2, crashes: true },
])(
  'clears a halt whose write $lost landed without an answer (crash: $crashes)',
  async ({ lost, crashes }) => {
    const transport = new EmbeddedTransport(':memory:');
    const { bus } = await runForTest([], { transport });
    const note = new ProgressNote(bus, wallet);
    await note.write(LIVE);

    const put = transport.put.bind(transport);
    let writes = 0;
    transport.put = async (...message) => {
      await put(...message);
      if (++writes === lost) throw new Error('The answer was lost.');
    };
    await expect(note.write(HALTED)).rejects.toThrow('lost');

    const next = crashes ? new ProgressNote(bus, wallet) : note;
    if (crashes) await next.load();
    await next.write(LIVE);
    expect(await bus.get(progress, wallet)).toMatchObject(LIVE);
    expect(await Array.fromAsync(bus.read(setAside))).toEqual([]);
  },
);
