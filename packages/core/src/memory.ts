import { z } from 'zod';
import { decisionSchema } from './activity.ts';
import { describeIssues, IntegrityError } from './errors.ts';
import { sha256, toJson } from './json.ts';
import { type Call, callAt } from './prediction.ts';
import type { Experience } from './predictor.ts';
import { timeSchema } from './primitives.ts';
import { bindingSchema, openedSealSchema } from './seal.ts';
import { plainText } from './text.ts';

const MACHINE_LINE = '#shadowright/1 ';
const DIAGNOSED_CHARACTERS = 16_384;

export const timingSchema = z.enum(['live', 'late', 'replayed']);
export type Timing = z.infer<typeof timingSchema>;

/** The machine line of a memory: the decision, the opened seal and the verdict. */
const memoryRecordSchema = z.compile(
  z.object({
    ...decisionSchema.shape,
    ...bindingSchema.shape,
    /** When this installation began on the wallet. Where Walrus holds two memories for a `seq`, the later era wins. */
    era: timeSchema,
    /** Time since the decision before; 0 for the first. */
    waitedMs: z.int().nonnegative(),
    timing: timingSchema,
    /** It was granted or refused, and so is no evidence of what the owner does. */
    byAgent: z.boolean(),
    /** What `check` had said, if the bytes landed although they were refused. */
    refused: z.enum(['ask', 'deny']).optional(),
    hit: z.boolean(),
    seal: openedSealSchema,
  }),
);
export type MemoryRecord = z.infer<typeof memoryRecordSchema>;

/** One judged decision. `text` is what Walrus stores and `hash` covers; the rest is read from it. */
export interface Memory extends MemoryRecord {
  text: string;
  hash: string;
}

/** Prose is flattened and JSON escapes line breaks, so text from the chain cannot start a line of its own. */
export function writeMemory(paragraphs: readonly string[], record: MemoryRecord): Memory {
  // The escape is the same to JSON, and keeps a reason's shortened address from making the text two bytes wide.
  const line = toJson(record).replaceAll('…', '\\u2026');
  const text = `${paragraphs.map(plainText).join('\n')}\n${MACHINE_LINE}${line}`;
  return { ...record, text, hash: sha256(text) };
}

export function readMemory(text: string): Memory {
  const line = text.slice(text.lastIndexOf('\n') + 1);
  if (!line.startsWith(MACHINE_LINE)) {
    throw new IntegrityError(`A memory must end in a line that starts with "${MACHINE_LINE.trim()}".`);
  }
  let json: unknown;
  try {
    json = JSON.parse(line.slice(MACHINE_LINE.length));
  } catch (cause) {
    throw new IntegrityError("A memory's machine line is not JSON.", { cause });
  }
  // Listing every fault of a long line can take gigabytes, whereas `validate` stops at the first.
  if (line.length > DIAGNOSED_CHARACTERS && !z.validate(memoryRecordSchema, json))
    throw new IntegrityError('A memory is malformed.');
  const record = memoryRecordSchema.safeParse(json);
  if (!record.success) throw new IntegrityError(`A memory is malformed: ${describeIssues(record.error)}`);
  return Object.assign(record.data, { text, hash: sha256(text) });
}

export function proseOf({ text }: Memory): string[] {
  return text.slice(0, text.lastIndexOf('\n')).split('\n');
}

/** What had been predicted for this memory's decision. */
export function callOf(memory: MemoryRecord): Call | null {
  return callAt(memory.seal.prediction, memory.waitedMs);
}

export function experienceOf(memory: MemoryRecord): Experience {
  const { seq, at, action, byAgent, hit, predictor } = memory;
  const received = memory.footprint.received.map(({ coin }) => coin);
  const amount = memory.amount === null ? null : Number(memory.amount);
  const { note } = memory.seal.prediction;
  return { seq, at, action, amount, received, byAgent, call: callOf(memory), hit, predictor, note };
}

/** The last memory of a chain, or null before the first. */
export type ChainHead = { seq: number; hash: string; digest: string } | null;

/** Why `memory` cannot follow `head`, or null if it does. */
export function breakInChain(head: ChainHead, memory: Memory): string | null {
  const expected = (head?.seq ?? 0) + 1;
  if (memory.seq !== expected) return `Memory ${expected} is missing.`;
  if (memory.previous !== (head?.hash ?? null)) {
    return `Memory ${expected - 1} was altered: its hash is not the one that memory ${expected} names.`;
  }
  if (memory.previousDigest !== (head?.digest ?? null)) {
    return `Memory ${expected} does not follow the transaction of memory ${expected - 1}.`;
  }
  return null;
}
