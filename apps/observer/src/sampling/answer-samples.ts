import type { Bus } from '@shadowright/bus';
import { canonicalJson, sha256 } from '@shadowright/core';
import { type Look, type Sample, type SampleOrder, type Sight, sample } from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Errand } from '../gateway/errand.ts';
import { GatewayError } from '../gateway/errors.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { Settings } from '../settings.ts';
import { paidSamples } from '../streams.ts';
import { Lister } from './lister.ts';
import { DECISIONS, SENDERS, TIMES } from './listings.ts';
import { RunBudget, RunBudgetError } from './run-budget.ts';

/** Answers the scout's looks at the chain: within the run's budget, behind all other work, and each paid for once. */
export function answerSamples(bus: Bus, gateway: Gateway, settings: Settings, lease: AbortSignal): void {
  const see = lookingThrough(gateway);
  // Counted on a free endpoint too, so that a run there is no longer.
  const price = settings.TATUM_CREDITS_PER_REQUEST;

  const answer = async ({ run, budget, step, look }: SampleOrder): Promise<Sample> => {
    const orderHash = sha256(canonicalJson({ run, look }));
    const paid = await bus.get(paidSamples, `${step}`);
    if (paid?.orderHash === orderHash) return paid;

    // One request is held back for the observer's greeting, in case it was started for this run alone.
    const credits = new RunBudget(bus, run, budget - price);
    try {
      const sight = await see(look, { purpose: 'scout', beforeSend: () => credits.charge(price) });
      const seen = { sight, creditsUsed: await credits.used() };
      await bus.put(paidSamples, `${step}`, { ...seen, orderHash });
      return seen;
    } catch (error) {
      lease.throwIfAborted();
      return { sight: setback(error), creditsUsed: await credits.used() };
    }
  };

  // One at a time: a scout that gave up waiting and asks again then finds the first answer stored.
  const inTurn = new PQueue({ concurrency: 1 });
  bus.answer(sample, (order) => inTurn.add(() => answer(order)), lease);
}

function lookingThrough(gateway: Gateway): (look: Look, errand: Errand) => Promise<Sight> {
  const senders = new Lister(gateway, SENDERS);
  const histories = { times: new Lister(gateway, TIMES), decisions: new Lister(gateway, DECISIONS) };
  return async (look, errand) => {
    if (look.at === 'senders') {
      const wanted = look.windows.map(({ type, after, before }) => ({
        filter: { type, beforeCheckpoint: before ?? undefined },
        after,
      }));
      const { head, pages } = await senders.read(wanted, errand);
      return { outcome: 'senders', head: head.checkpoint, pages };
    }
    const wanted = look.bookmarks.map(({ wallet, cursor }) => ({ filter: { sentAddress: wallet }, cursor }));
    return { outcome: 'histories', pages: (await histories[look.at].read(wanted, errand)).pages };
  };
}

function setback(error: unknown): Sight {
  if (error instanceof RunBudgetError) return { outcome: 'out-of-budget' };
  if (error instanceof GatewayError) return { outcome: 'failed', reason: error.message };
  throw error;
}
