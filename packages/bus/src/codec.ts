import { describeIssues, IntegrityError, messageOf, toJson } from '@shadowright/core';
import { z } from 'zod';

export interface Codec<T> {
  encode(value: T): string;
  decode(body: string): T;
}

type StoredJson = Record<string, unknown>;

/** Turns a message's JSON as one version stored it into the next version's. */
export type Upcaster = (older: StoredJson) => StoredJson;

/**
 * A JSON object with its kind's version under `v`. The version is 1, plus one for each upcaster.
 *
 * @example
 * // Version 2 renamed `name` to `label`.
 * jsonCodec('watch', schema, [({ name, ...rest }) => ({ ...rest, label: name })]);
 */
export function jsonCodec<T extends object>(
  kind: string,
  schema: z.ZodType<T>,
  upcasters: readonly Upcaster[] = [],
): Codec<T> {
  const version = upcasters.length + 1;
  // Compiled when first used, since a command reads few of the kinds.
  let compiled: z.ZodType<T> | undefined;
  const malformed = (why: string): Error => new IntegrityError(`The ${kind} message is malformed: ${why}`);

  const upcast = (json: StoredJson | null): StoredJson => {
    const stored = json?.v;
    if (!json || typeof stored !== 'number' || !Number.isInteger(stored) || stored < 1 || stored > version) {
      throw new IntegrityError(
        `The ${kind} message has version ${stored}; this release reads up to ${version}.`,
      );
    }
    try {
      return upcasters.slice(stored - 1).reduce((older, next) => next(older), json);
    } catch (error) {
      throw malformed(messageOf(error));
    }
  };

  return {
    encode: (value) => toJson({ v: version, ...value }),
    decode(body) {
      compiled ??= z.compile(schema);
      const parsed = compiled.safeParse(upcast(parseJson(kind, body)));
      if (parsed.success) return parsed.data;
      throw malformed(describeIssues(parsed.error));
    },
  };
}

function parseJson(kind: string, body: string): StoredJson | null {
  try {
    return JSON.parse(body);
  } catch (cause) {
    throw new IntegrityError(`The ${kind} message is not JSON.`, { cause });
  }
}
