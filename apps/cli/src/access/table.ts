import { describeIssues, InputError } from '@shadowright/core';
import { readYamlFile } from '@shadowright/shared';
import { z } from 'zod';
import { QUESTIONS, STREAMS } from './catalogue.ts';

/** The user that creates the streams, and the folder of NATS's own secrets. Neither is in the table. */
export const STREAMS_USER = 'streams';
export const NATS_FOLDER = 'nats';

const name = z.string().regex(/^[a-z][a-z0-9-]*$/, 'expected lower-case letters, digits and hyphens');
const holder = name.refine((text) => ![STREAMS_USER, NATS_FOLDER].includes(text), 'this name is taken');

const scope = z
  .string()
  .regex(/^[a-z-]+(\.[\w-]+)*$/, { error: 'expected a kind of message, or kind.key', abort: true })
  .refine((text) => STREAMS.some(({ kind }) => kind === text.split('.')[0]), {
    error: ({ input }) => `"${input}" is no kind of message`,
  });
const question = z.enum(QUESTIONS.map(({ name }) => name));

const rightsSchema = z.strictObject({
  reads: z.array(scope).default([]),
  writes: z.array(scope).default([]),
  asks: z.array(question).default([]),
  answers: z.array(question).default([]),
  purges: z.boolean().default(false),
  keys: z.array(name).default([]),
});
export type Rights = z.infer<typeof rightsSchema>;

const tableSchema = z
  .strictObject({
    services: z.record(holder, rightsSchema),
    subscribers: z.array(holder).default([]),
    others: z.record(holder, z.array(name)).default({}),
    nodes: z.array(z.string().regex(/^[\w.-]+:\d+$/, 'expected host:port')).default([]),
  })
  .refine(({ services, subscribers, others }) => {
    const names = [...Object.keys(services), ...subscribers, ...Object.keys(others)];
    return new Set(names).size === names.length;
  }, 'a name is used twice');
export type AccessTable = z.infer<typeof tableSchema>;

/** Reads a file like deploy/nats/access.yaml. */
export function readAccessTable(path: string): AccessTable {
  const table = tableSchema.safeParse(readYamlFile(path));
  if (table.success) return table.data;
  throw new InputError(`${path} is not a valid access table. ${describeIssues(table.error)}`);
}
