import { InputError } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readLicenceJson, writeLicenceJson } from './licence-json.ts';

const cut = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );

describe("a licence's JSON", () => {
  it('is read back whatever its texts hold and wherever its bytes are cut, also inside a request', async () => {
    const texts = fc.array(fc.string({ unit: 'binary' }).map((text) => `"${text}`));
    await fc.assert(
      fc.asyncProperty(texts, fc.integer({ min: 1, max: 40 }), async (memories, size) => {
        const text = (await Array.fromAsync(writeLicenceJson({ count: 1 }, memories))).join('');
        expect(JSON.parse(text)).toEqual({ count: 1, memories });
        const request = await readLicenceJson(
          cut(Buffer.from(`{"licence":${text},"trust":"k"}`), size),
          'licence',
        );
        expect([[...request.licence.memories.texts()], request.licence.count, request.trust]).toEqual([
          memories,
          1,
          'k',
        ]);
      }),
    );
  });

  it('keeps the order of a history that fills several pages', async () => {
    const memories = Array.from({ length: 150 }, (_, index) => `${index}`.padEnd(1000));
    const read = await readLicenceJson(writeLicenceJson({ count: 1 }, memories));
    expect([read.memories.pages, [...read.memories.texts()]]).toEqual([3, memories]);
  });

  it.each([
    ['deep nesting', '', '[', 'nested more than 16 deep'],
    ['memories that are not text', '{"memories":[', '0,', 'Memory 1 is not text'],
    ['a memory without end', '{"memories":["', 'x', 'larger than 2 MiB'],
    ['a long list elsewhere', '{"controls":[', '{},', 'more than 20000 values'],
    ['documents one after another', '', '{}\n', 'More follows its end'],
    ['other text', '', 'hello', 'not the JSON'],
  ])('stops reading at %s', async (_, start, repeated, message) => {
    function* endless() {
      for (yield start; ; ) yield repeated.repeat(10_000);
    }
    await expect(readLicenceJson(endless())).rejects.toThrow(message);
  });

  it('says when it is cut short, and refuses any other damage as bad input', async () => {
    const text = '{"count":1,"memories":["a","b"]}';
    for (let end = 1; end < text.length; end++)
      await expect(readLicenceJson([text.slice(0, end)])).rejects.toThrow('cut short');
    await fc.assert(
      fc.asyncProperty(fc.uint8Array(), fc.nat(text.length), (junk, at) =>
        readLicenceJson([text.slice(0, at), junk, text.slice(at)]).then(
          () => true,
          (error) => error instanceof InputError,
        ),
      ),
    );
  });
});
