import type { Bus } from '@shadowright/bus';
import { canonicalJson, sha256 } from '@shadowright/core';
import {
  type Sample,
  type SampleOrder,
  type SampleQuery,
  type SampleResult,
  sample,
} from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Queries } from '../queries/queries.ts';
import type { Settings } from '../settings.ts';
import { GatewayError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import { paidSamples } from '../streams.ts';
import { Lister } from './lister.ts';
import { decisionsThrough, SENDERS, TIMES } from './listings.ts';
import { RunBudget, RunBudgetError } from './run-budget.ts';

/** Answers the scout's queries: within the run's budget, behind all other work, and each paid for once. */
export function answerSamples(bus: Bus, queries: Queries, settings: Settings, lease: AbortSignal): void {
  const read = samplingThrough(queries);
  // Counted on a free endpoint too, so that a run there is no longer.
  const price = settings.TATUM_CREDITS_PER_REQUEST;

  const answer = async ({ run, budget, step, query }: SampleOrder): Promise<Sample> => {
    const orderHash = sha256(canonicalJson({ run, look: query }));
    const paid = await bus.get(paidSamples, `${step}`);
    if (paid?.orderHash === orderHash) return paid;

    // One request is held back for the observer's check of the network, in case it was started for this run alone.
    const credits = new RunBudget(bus, run, budget - price);
    try {
      const result = await read(query, { purpose: 'scout', beforeSend: () => credits.charge(price) });
      const sampled = { sight: result, creditsUsed: await credits.used() };
      await bus.put(paidSamples, `${step}`, { ...sampled, orderHash });
      return sampled;
    } catch (error) {
      lease.throwIfAborted();
      return { sight: failureOf(error), creditsUsed: await credits.used() };
    }
  };

  // One at a time: a scout that gave up waiting and asks again then finds the first answer stored.
  const inTurn = new PQueue({ concurrency: 1 });
  bus.answer(sample, (order) => inTurn.add(() => answer(order)), lease);
}

function samplingThrough({
  gateway,
  transactions,
}: Queries): (query: SampleQuery, context: RequestContext) => Promise<SampleResult> {
  const senders = new Lister(gateway, SENDERS);
  const histories = {
    times: new Lister(gateway, TIMES),
    decisions: new Lister(gateway, decisionsThrough(transactions)),
  };
  return async (query, context) => {
    if (query.at === 'senders') {
      const wanted = query.windows.map(({ type, after, before }) => ({
        filter: { type, beforeCheckpoint: before ?? undefined },
        after,
      }));
      const { head, pages } = await senders.read(wanted, context);
      return { outcome: 'senders', head: head.checkpoint, pages };
    }
    const wanted = query.bookmarks.map(({ wallet, cursor }) => ({ filter: { sentAddress: wallet }, cursor }));
    return { outcome: 'histories', pages: (await histories[query.at].read(wanted, context)).pages };
  };
}

function failureOf(error: unknown): SampleResult {
  if (error instanceof RunBudgetError) return { outcome: 'out-of-budget' };
  if (error instanceof GatewayError) return { outcome: 'failed', reason: error.message };
  throw error;
}
