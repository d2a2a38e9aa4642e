import type { z } from 'zod';
import { type Codec, jsonCodec, type Upcaster } from './codec.ts';
import type { Stream } from './transport.ts';

export interface Fact<T> extends Stream, Codec<T> {
  keeps: 'facts';
}
export interface Note<T> extends Stream, Codec<T> {
  keeps: 'notes';
}
export type Topic<T> = Fact<T> | Note<T>;

/** A question that one service answers for the others. */
export interface Question<Input, Output> {
  name: string;
  input: Codec<Input>;
  output: Codec<Output>;
  timeoutMs: number;
}

export interface TopicOptions extends Omit<Stream, 'kind' | 'keeps'> {
  /** One for each earlier version, oldest first. Adding one raises the topic's version. */
  upcasters?: readonly Upcaster[];
}

export function defineFact<T extends object>(
  kind: string,
  schema: z.ZodType<T>,
  { upcasters, ...stream }: TopicOptions = {},
): Fact<T> {
  return { kind, keeps: 'facts', ...stream, ...jsonCodec(kind, schema, upcasters) };
}

export function defineNote<T extends object>(
  kind: string,
  schema: z.ZodType<T>,
  { upcasters, ...stream }: TopicOptions = {},
): Note<T> {
  return { kind, keeps: 'notes', ...stream, ...jsonCodec(kind, schema, upcasters) };
}

export function defineQuestion<Input extends object, Output extends object>(
  name: string,
  question: { input: z.ZodType<Input>; output: z.ZodType<Output>; timeoutMs?: number },
): Question<Input, Output> {
  const { input, output, timeoutMs = 20_000 } = question;
  return { name, input: jsonCodec(name, input), output: jsonCodec(name, output), timeoutMs };
}

/** The key of a wallet's numbered fact. */
export function keyOf(wallet: string, seq: number): string {
  return `${wallet}.${seq}`;
}
