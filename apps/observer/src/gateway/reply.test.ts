import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { GatewayError, TooLargeError } from '../source/errors.ts';
import { inHalves } from './operation.ts';
import { allNodes } from './pages.ts';
import { partOf, type Reply, readReply } from './reply.ts';

const read = (json: unknown) => readReply(JSON.stringify(json), (text) => text) as Reply;

describe('a reply', () => {
  it('is read or rejected, whatever the server sends', async () => {
    const nearly = fc.record({
      data: fc.jsonValue(),
      errors: fc.array(fc.record({ message: fc.string(), path: fc.jsonValue() })),
    });
    await fc.assert(
      fc.property(
        fc.oneof(
          fc.string(),
          fc.json(),
          nearly.map((json) => JSON.stringify(json)),
        ),
        (text) => {
          const reply = readReply(text, (words) => words);
          if (reply) expect(reply.data !== null || reply.faults.length > 0).toBe(true);
        },
      ),
    );
  });

  it('spoils exactly the parts that have an error, however deep', async () => {
    await fc.assert(
      fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 20 }), (failed) => {
        const errors = failed.flatMap((fails, index) =>
          fails ? { message: 'No.', path: ['items', index, 'field'] } : [],
        );
        const reply = read({ data: { items: failed.map(() => ({ field: null })) }, errors });
        expect(
          failed.map((_, index) => partOf(reply, ['items', index], z.object({})) instanceof GatewayError),
        ).toEqual(failed);
      }),
    );
  });

  it.each([
    'Query has over 300 nodes',
    'Query is estimated to produce over 1000000 output nodes. Try fetching fewer fields.',
    'Too many keys supplied to multi-get: 60 > 50',
    'Page size is too large: 50 > 20',
  ])('asks for less when the server says "%s"', (message) => {
    expect(read({ errors: [{ message }] }).faults[0]?.error).toBeInstanceOf(TooLargeError);
  });

  it('has the history floor in the chain of causes', () => {
    const chain = ['OutOfRange: requested data below earliest available; lowest available checkpoint is 42'];
    expect(
      read({ errors: [{ message: 'Failed to list events', extensions: { chain } }] }).faults[0]?.floor,
    ).toBe(42);
  });
});

describe('paging', () => {
  it('gives every node once, however short or empty the pages', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(fc.integer(), { maxLength: 3 }), { minLength: 1 }), async (all) => {
        const nodes = await allNodes(async (cursor) => {
          const index = Number(cursor ?? 0);
          return {
            nodes: all[index] ?? [],
            pageInfo: { hasNextPage: index + 1 < all.length, endCursor: `${index + 1}` },
          };
        });
        expect(nodes).toEqual(all.flat());
      }),
    );
  });

  it.each([
    ['no cursor', () => null],
    ['a cursor that stands still', () => 'same'],
    ['empty pages without end', (cursor: string | null) => `${Number(cursor) + 1}`],
  ])('is incomplete, not finished, on %s', async (_, next) => {
    const walk = allNodes(async (cursor) => ({
      nodes: [],
      pageInfo: { hasNextPage: true, endCursor: next(cursor) },
    }));
    await expect(walk).rejects.toThrow('incomplete');
  });
});

it('halves a batch until it fits, and keeps its order', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer()), fc.integer({ min: 1, max: 5 }), async (items, most) => {
      const answers = await inHalves(items, async (batch) => {
        if (batch.length > most) throw new TooLargeError();
        return [...batch];
      });
      expect(answers).toEqual(items);
    }),
  );
});
