import { randomUUID } from 'node:crypto';
import { InputError, IntegrityError } from '@shadowright/core';
import { EmbeddedTransport, noNats, runForTest, startNats } from '@shadowright/shared/testing';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { connectNats } from './nats/connect.ts';
import { lastNumber, readNumbered } from './numbered.ts';
import { setAside } from './set-aside.ts';
import { defineFact, defineNote, defineQuestion } from './topic.ts';
import { UnavailableError } from './transport.ts';

const count = z.object({ n: z.number() });
const facts = defineFact('fact', count);
const notes = defineNote('note', count);
const double = defineQuestion('double', { input: count, output: count });

const transports = [
  { name: 'embedded', skip: false, open: async () => ({ transport: new EmbeddedTransport(':memory:') }) },
  {
    name: 'NATS',
    skip: noNats,
    async open() {
      const server = await startNats();
      return { server, transport: await connectNats({ url: server.url, network: 'sandbox' }) };
    },
  },
];

for (const { name, skip, open } of transports) {
  describe.skipIf(skip)(`the bus contract: ${name}`, () => {
    let transport;
    let server;
    const replicas = [];
    const replica = async () => {
      replicas.push(await runForTest([], { transport }));
      return replicas.at(-1).bus;
    };
    beforeEach(async () => {
      ({ transport, server } = await open());
    });
    afterEach(async () => {
      await Promise.all(replicas.splice(0).map((running) => running.stop()));
      await transport.close();
      await server?.stop();
    });

    it('lets exactly one of many racers create a fact', async () => {
      const bus = await replica();
      const won = await Promise.all(Array.from({ length: 20 }, (_, n) => bus.create(facts, 'w.1', { n })));
      expect(won.filter(Boolean)).toHaveLength(1);
      expect(await (await replica()).get(facts, 'w.1')).toEqual({ n: won.indexOf(true) });
      expect(await bus.get(facts, 'w.2')).toBeUndefined();
    });

    it('keeps the latest note, and mirrors changes and removals', async () => {
      const bus = await replica();
      await bus.put(notes, 'a', { n: 1 });
      await bus.put(notes, 'a', { n: 2 });
      const seen = [];
      await bus.mirror(notes, (key, value) => seen.push([key, value?.n]));
      expect(seen).toEqual([['a', 2]]);
      await bus.remove(notes, 'a');
      await expect.poll(() => seen.at(-1)).toEqual(['a', undefined]);
      expect(await bus.get(notes, 'a')).toBeUndefined();
    });

    it('finishes reading notes that are replaced meanwhile, and misses no key', async () => {
      const bus = await replica();
      const rewrite = async () => {
        for (let n = 0; n < 30; n++) await bus.put(notes, `k${n % 3}`, { n });
      };
      for (let round = 0; round < 15; round++) {
        const latest = new Map();
        const done = new AbortController();
        await Promise.all([rewrite(), bus.mirror(notes, (key, { n }) => latest.set(key, n), done.signal)]);
        await expect.poll(() => [...latest.values()].sort()).toEqual([27, 28, 29]);
        done.abort();
      }
    });

    it('reads in order, from a position, and under one key', async () => {
      const bus = await replica();
      for (const [n, key] of ['a.1', 'ab.1', 'a.2', 'a.3'].entries()) await bus.create(facts, key, { n });
      const all = await Array.fromAsync(bus.read(facts));
      const later = await Array.fromAsync(bus.read(facts, { after: all[0].position, under: 'a' }));
      expect(all.map(({ value }) => value.n)).toEqual([0, 1, 2, 3]);
      expect(later.map(({ key }) => key)).toEqual(['a.2', 'a.3']);
      expect(await bus.lastPosition(facts)).toBe(all[3].position);
      expect(await Array.fromAsync(bus.read(facts, { under: 'nobody' }))).toEqual([]);
    });

    it("finds a wallet's numbered facts without a wildcard", async () => {
      const bus = await replica();
      await Promise.all(Array.from({ length: 300 }, (_, n) => bus.create(facts, `w.${n + 1}`, { n: n + 1 })));
      const read = await Array.fromAsync(readNumbered(await replica(), facts, 'w', 10), ({ n }) => n);
      expect(read).toEqual(Array.from({ length: 290 }, (_, n) => n + 11));
      expect([await lastNumber(bus, facts, 'w'), await lastNumber(bus, facts, 'x')]).toEqual([300, 0]);
    });

    it('brings a message back after a passing fault, and resumes after a restart', async () => {
      const first = await replica();
      const handled = [];
      let faults = 2;
      const handler = async ({ n }) => {
        if (faults-- > 0) throw new Error('not now');
        handled.push(n);
      };
      first.consume(facts, 'worker', handler);
      await first.create(facts, 'w.1', { n: 1 });
      await expect.poll(() => handled).toEqual([1]);
      await first.drain();
      await first.create(facts, 'w.2', { n: 2 });
      (await replica()).consume(facts, 'worker', handler);
      await expect.poll(() => handled).toEqual([1, 2]);
    });

    it('sets hopeless messages aside, holds up no other, and tries them again after a restart', async () => {
      const bus = await replica();
      const handled = [];
      const reasons = async () => Array.fromAsync(bus.read(setAside), ({ value }) => value.reason);
      await transport.create(facts, 'junk.1', '{"v":1,"n":"one"}');
      await bus.create(facts, 'bad.1', { n: 13 });
      await bus.create(facts, 'good.1', { n: 1 });
      bus.consume(facts, 'worker', async ({ n }) => {
        if (n === 13) throw new IntegrityError('unlucky');
        handled.push(n);
      });
      await expect.poll(reasons).toEqual([expect.stringMatching(/malformed: n: /), 'unlucky']);
      expect(handled).toEqual([1]);
      await bus.drain();
      (await replica()).consume(facts, 'worker', async ({ n }) => void handled.push(n));
      await expect.poll(reasons).toEqual([expect.stringMatching(/malformed/)]);
      expect(handled).toEqual([1, 13]);
    });

    it("purges one wallet from every stream, and nothing of another's", async () => {
      const bus = await replica();
      for (const key of ['ab.1', 'a-b', 'a', 'a.1', 'a.2.x']) {
        await bus.create(facts, key, { n: 1 });
        await bus.put(notes, key, { n: 1 });
        await bus.put(setAside, `worker.${key}`, {
          consumer: 'worker',
          kind: 'fact',
          key,
          reason: '',
          at: 0,
        });
      }
      const mirrored = new Map();
      await bus.mirror(notes, (key, value) => mirrored.set(key, value));
      const last = await bus.lastPosition(facts);

      await bus.purge('a');
      const keysOf = (topic) => Array.fromAsync(bus.read(topic), ({ key }) => key.replace('worker.', ''));
      for (const keys of await Promise.all([facts, notes, setAside].map(keysOf)))
        expect(keys).toEqual(['ab.1', 'a-b']);
      expect([await bus.get(facts, 'a.1'), mirrored.get('a')]).toEqual([undefined, undefined]);
      expect(await bus.lastPosition(facts)).toBe(last);
      expect(await bus.create(facts, 'a.1', { n: 2 })).toBe(true);
    });

    it('gives back long messages as they were, and sets a damaged one aside', async () => {
      const bus = await replica();
      const texts = defineFact('text', z.object({ text: z.string() }));
      const text = 'é \u{1f600} "'.repeat(500);
      await transport.create(texts, 'w.1', '\x01no deflate');
      await bus.create(texts, 'w.2', { text });
      const handled = [];
      (await replica()).consume(texts, 'worker', async (value) => void handled.push(value.text));
      await expect.poll(() => handled).toEqual([text]);
      await expect
        .poll(() => bus.get(setAside, 'worker.w.1'))
        .toMatchObject({ reason: expect.stringMatching(/not JSON/) });
    });

    it('answers questions, and keeps bad input apart from being unavailable', async () => {
      const bus = await replica();
      await expect(bus.ask(double, { n: 1 })).rejects.toThrow(UnavailableError);
      bus.answer(double, async ({ n }) => {
        if (n < 0) throw new InputError('too small');
        return { n: n * 2 };
      });
      expect(await bus.ask(double, { n: 21 })).toEqual({ n: 42 });
      await expect(bus.ask(double, { n: -1 })).rejects.toThrow(new InputError('too small'));
    });

    it('gives a lease to one replica at a time, and hands it on', async () => {
      const leases = [];
      const name = randomUUID();
      for (const bus of [await replica(), await replica(), await replica()]) {
        bus.whileLeased(name, async (lease) => {
          leases.push({ bus, lease, rivals: leases.filter((held) => !held.lease.aborted).length });
        });
      }
      await expect.poll(() => leases.length).toBe(1);
      await leases[0].bus.drain();
      await expect.poll(() => leases.length).toBe(2);
      expect(leases.map(({ rivals }) => rivals)).toEqual([0, 0]);
    });
  });
}
