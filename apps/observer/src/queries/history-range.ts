import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { compact, operation } from '../gateway/operation.ts';
import { QueryError } from '../source/errors.ts';

const RANGE = compact(`serviceConfig {
  availableRange(type: "Query", field: "transactions", filters: ["sentAddress"]) { first { sequenceNumber } }
}`);

/** The first checkpoint that listings reach, if it was asked for. */
export const rangeSchema = z
  .object({ availableRange: z.object({ first: z.object({ sequenceNumber: z.int() }).nullable() }) })
  .optional()
  .transform((config) => config?.availableRange.first?.sequenceNumber ?? 0);

const PROBE = operation(`query Range { ${RANGE} }`, z.object({ serviceConfig: rangeSchema }));

/**
 * Newer servers refuse a listing that reaches below their history. Older ones start it later and say nothing, and
 * some move that start every day. So a server that has named no floor is asked for its range with each listing.
 */
export class HistoryRange {
  readonly #gateway: Gateway;
  #first: Promise<number | undefined> | undefined;
  #isDisproved = false;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  /** The server's first checkpoint when it was first asked. Undefined if it does not tell. */
  first(): Promise<number | undefined> {
    this.#first ??= this.#gateway.query(PROBE, {}, { purpose: 'hello' }).then(
      ({ serviceConfig }) => serviceConfig,
      (error) => {
        if (error instanceof QueryError && !error.retryable) return undefined;
        this.#first = undefined;
        throw error;
      },
    );
    return this.#first;
  }

  /** The field to select beside a listing, if any. */
  async selection(): Promise<string> {
    await this.#gateway.connect();
    return this.#gateway.floor !== null || this.#isDisproved || (await this.first()) === undefined
      ? ''
      : RANGE;
  }

  /** The bound that a listing really had, given the range in its answer and the checkpoint that it begins with. */
  boundOf(asked: number | null, first: number, earliestListed = first): number | null {
    this.#isDisproved ||= earliestListed < first;
    return first === 0 || this.#isDisproved ? asked : Math.max(asked ?? 0, first - 1);
  }
}
