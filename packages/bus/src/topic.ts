import { describeIssues, IntegrityError, toJson } from '@shadowright/core';
import type { z } from 'zod';
import type { Stream } from './transport.ts';

const MESSAGE_VERSION = 1;

export interface Codec<T> {
  encode(value: T): string;
  decode(body: string): T;
}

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

/** A JSON object with its format version under `v`. */
export function jsonCodec<T extends object>(name: string, schema: z.ZodType<T>): Codec<T> {
  return {
    encode: (value) => toJson({ v: MESSAGE_VERSION, ...value }),
    decode(body) {
      let json: { v?: unknown } | null;
      try {
        json = JSON.parse(body);
      } catch (cause) {
        throw new IntegrityError(`The ${name} message is not JSON.`, { cause });
      }
      if (json?.v !== MESSAGE_VERSION) {
        throw new IntegrityError(
          `The ${name} message has version ${json?.v}; this release reads ${MESSAGE_VERSION}.`,
        );
      }
      const parsed = schema.safeParse(json);
      if (parsed.success) return parsed.data;
      throw new IntegrityError(`The ${name} message is malformed: ${describeIssues(parsed.error)}`);
    },
  };
}

export function defineFact<T extends object>(kind: string, schema: z.ZodType<T>): Fact<T> {
  return { kind, keeps: 'facts', ...jsonCodec(kind, schema) };
}

export function defineNote<T extends object>(kind: string, schema: z.ZodType<T>): Note<T> {
  return { kind, keeps: 'notes', ...jsonCodec(kind, schema) };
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
