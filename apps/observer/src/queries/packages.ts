import { addressSchema } from '@shadowright/core';
import { type Execution, inferOriginals, type Originals, packagesToResolve } from '@shadowright/sui';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { batching } from '../batching.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { compact, HEAD, headSchema, inHalves } from '../gateway/operation.ts';
import { partOf } from '../gateway/reply.ts';
import { orThrow, QueryError } from '../source/errors.ts';
import type { AnswerCache } from './answer-cache.ts';

/** As many ids as fit in a request. */
const PER_REQUEST = 50;
const GATHER_MS = 5;

const ORIGINALS = compact(`query Originals($keys: [PackageKey!]!) {
  ${HEAD} multiGetPackages(keys: $keys) { original: packageAt(version: 1) { address } }
}`);
const originalSchema = z.object({ original: z.object({ address: addressSchema }).nullable() }).nullable();

/** A package's first version, or the checkpoint at which the gateway did not know the package. */
type Answer = string | { unknownAt: number };

/** Finds each package's first version, so that an upgrade changes no action. */
export class Packages {
  readonly #gateway: Gateway;
  readonly #answers: LRUCache<string, Answer>;

  constructor(gateway: Gateway, cache: AnswerCache) {
    const ask = batching(PER_REQUEST, GATHER_MS, (ids: readonly string[]) =>
      inHalves(ids, (ids) => this.#ask(ids)),
    );
    const fetchMethod = async (id: string): Promise<Answer> => {
      const stored = cache.get<string>(`original ${id}`);
      const answer = stored ?? (await ask(id));
      if (!stored && typeof answer === 'string') cache.set(`original ${id}`, answer);
      return answer;
    };
    this.#gateway = gateway;
    this.#answers = new LRUCache({ max: 20_000, fetchMethod });
  }

  async originalsFor(execution: Execution): Promise<Originals> {
    const ids = packagesToResolve(execution);
    return new Map(
      await Promise.all(ids.map(async (id) => [id, await this.#originalOf(id, execution)] as const)),
    );
  }

  /**
   * A stored decision is never reclassified, so a gateway that merely lags is waited for. Only one that has
   * the transaction and lacks its package leaves us to infer. In a simulation such a package stands for itself.
   */
  async #originalOf(id: string, execution: Execution): Promise<string> {
    const { checkpoint } = execution;
    const lags = (answer: Answer): boolean =>
      typeof answer !== 'string' && answer.unknownAt < (checkpoint ?? 0);
    const known = await this.#answers.forceFetch(id);
    const answer = lags(known) ? await this.#answers.forceFetch(id, { forceRefresh: true }) : known;
    if (typeof answer === 'string') return answer;
    if (lags(answer)) throw new QueryError(`The gateway does not know package ${id} yet.`);
    return checkpoint === null ? id : (inferOriginals(execution).get(id) ?? id);
  }

  async #ask(ids: readonly string[]): Promise<(Answer | Error)[]> {
    const keys = ids.map((address) => ({ address }));
    const reply = await this.#gateway.queryParts(ORIGINALS, { keys }, { purpose: 'lookup' });
    const head = orThrow(partOf(reply, ['checkpoint'], headSchema));
    return ids.map((_, index) => {
      const found = partOf(reply, ['multiGetPackages', index], originalSchema);
      return found instanceof Error ? found : (found?.original?.address ?? { unknownAt: head.checkpoint });
    });
  }
}
