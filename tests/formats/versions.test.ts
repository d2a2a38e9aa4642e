import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineNote } from '@shadowright/bus';
import { IntegrityError } from '@shadowright/core';
import { watches } from '@shadowright/shared';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { STREAMS } from '../../apps/cli/src/access/catalogue.ts';
import { jsonLines } from '../support/processes.ts';

const samples = jsonLines(readFileSync(join(import.meta.dirname, '1/messages.jsonl'), 'utf8'));
const sample = samples.find(({ kind }) => kind === 'watch').body;

describe('a later release that has raised the version of one topic twice', () => {
  const raised = defineNote(
    'watch',
    z.object({ wallet: z.string(), labels: z.array(z.string().nullable()) }),
    {
      upcasters: [
        ({ name, ...rest }) => ({ ...rest, label: name }),
        ({ label, ...rest }) => ({ ...rest, labels: [label] }),
      ],
    },
  );
  const upcast = { wallet: sample.wallet, labels: [sample.name] };

  it('still opens every sample', () => {
    const topics = STREAMS.map((topic) => (topic === watches ? raised : topic));
    const opened = samples.map(({ kind, body }) =>
      topics.find((topic) => topic.kind === kind).decode(JSON.stringify(body)),
    );
    expect(opened).toContainEqual(upcast);
  });

  it('opens the version between, and writes its own', () => {
    expect(raised.decode(JSON.stringify({ v: 2, wallet: sample.wallet, label: sample.name }))).toEqual(
      upcast,
    );
    expect(JSON.parse(raised.encode(upcast))).toEqual({ v: 3, ...upcast });
  });

  it('is not misread by this release', () => {
    expect(() => watches.decode(raised.encode(upcast))).toThrow(/has version 3; this release reads up to/);
  });

  it.each([0, -1, 1.5, '1', null, undefined])('refuses the version %j', (v) => {
    expect(() => raised.decode(JSON.stringify({ ...sample, v }))).toThrow(IntegrityError);
  });
});
