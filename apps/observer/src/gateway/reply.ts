import { describeIssues } from '@shadowright/core';
import { z } from 'zod';
import { type GatewayError, QueryError, TooLargeError } from '../source/errors.ts';

const FLOOR = /lowest available checkpoint is (\d+)/;
const TOO_LARGE =
  /Exceeded the maximum number|too (?:large|many)|exceeds? the maximum|payload|over \d+ (?:output )?nodes/i;
const VALUE_TOO_LARGE = /Deserialized value too large/i;
const EXPIRED = /Transaction ?Expired/i;

const envelopeSchema = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z
    .array(
      z.object({
        message: z.string(),
        path: z.array(z.union([z.string(), z.number()])).nullish(),
        extensions: z.object({ code: z.string().optional(), chain: z.unknown().optional() }).nullish(),
      }),
    )
    .nullish(),
});

export interface Fault {
  /** The field that failed. Empty if the whole request did. */
  path: (string | number)[];
  error: GatewayError;
  /** Set if the query reached below the history that the server keeps. */
  floor: number | undefined;
}

/** It can hold both data and faults. A field that failed is null, which must never be read as "nothing there". */
export interface Reply {
  data: Record<string, unknown> | null;
  faults: Fault[];
}

/** Undefined if the text is no GraphQL reply. `quote` makes the server's words safe to show. */
export function readReply(text: string, quote: (text: string) => string): Reply | undefined {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  const { data = null, errors } = envelopeSchema.safeParse(json).data ?? {};
  if (!data && !errors?.length) return undefined;

  // Such a value is null however it is asked for, and the rest of the answer is whole.
  const real = (errors ?? []).filter(
    ({ message, path }) => !(data && path?.at(-1) === 'json' && VALUE_TOO_LARGE.test(message)),
  );
  const faults = real.map(({ message, path, extensions }): Fault => {
    const causes = `${message} ${JSON.stringify(extensions?.chain)}`;
    // The server takes this for its own failure, but it is a verdict on the transaction.
    if (path?.[0] === 'simulateTransaction' && EXPIRED.test(causes)) {
      return {
        path,
        error: new QueryError('The transaction has expired.', 'BAD_USER_INPUT'),
        floor: undefined,
      };
    }
    const floor = FLOOR.exec(causes)?.[1];
    const isTooLarge = TOO_LARGE.test(message) && path?.[0] !== 'simulateTransaction';
    const error = isTooLarge
      ? new TooLargeError(quote(message))
      : new QueryError(quote(message), extensions?.code);
    return { path: path ?? [], error, floor: floor === undefined ? undefined : Number(floor) };
  });
  return { data, faults };
}

/** One part of a reply, such as an alias or a list's item, or the error that spoiled it. */
export function partOf<T>(reply: Reply, path: Fault['path'], schema: z.ZodType<T>): T | GatewayError {
  const fault = reply.faults.find((fault) =>
    path.every((step, depth) => depth >= fault.path.length || fault.path[depth] === step),
  );
  if (fault) return fault.error;
  const value = path.reduce<unknown>(
    (parent, step) => (parent as Record<string, unknown>)?.[step],
    reply.data,
  );
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  return new QueryError(`The gateway's answer has an unexpected shape: ${describeIssues(parsed.error)}`);
}
