import { once } from 'node:events';
import type { Bus, Question } from '@shadowright/bus';
import {
  type Clock,
  catchUp,
  checkOutlook,
  lookUpCoin,
  pollDelay,
  prepareAllowance,
  readFunds,
  readGrants,
  refreshBytes,
  rehearse,
  reread,
  resolveName,
  simulate,
  verifyZkLogin,
} from '@shadowright/shared';
import type { Allowances } from './allowances/index.ts';
import { prepareForOwner } from './allowances/prepare.ts';
import type { Budget } from './credits/budget.ts';
import { refreshTransaction } from './dry-runs/refresh.ts';
import { rehearseAction } from './dry-runs/rehearse.ts';
import { simulateBytes } from './dry-runs/simulate.ts';
import type { Following } from './following/following.ts';
import type { CoinNotes } from './queries/coin-notes.ts';
import { fetchGrants } from './queries/grants.ts';
import { addressOfName } from './queries/names.ts';
import type { Queries } from './queries/queries.ts';
import { isValidZkLogin } from './queries/zklogin.ts';
import type { Settings } from './settings.ts';
import { rereadInputs } from './stored/reread.ts';

/** An answer gives up a little before its asker does, so that the asker learns why. */
const PART_OF_TIMEOUT = 0.9;

export interface Answerers extends Pick<Following, 'watchlist' | 'schedule'> {
  bus: Bus;
  clock: Clock;
  /** The gateway's clock, which never goes back. */
  steady: Clock;
  settings: Settings;
  budget: Budget;
  queries: Queries;
  coins: CoinNotes;
  allowances: Allowances;
}

export function answerQuestions(
  { bus, clock, steady, settings, budget, queries, watchlist, schedule, coins, allowances }: Answerers,
  lease: AbortSignal,
): void {
  function answer<Input, Output>(
    question: Question<Input, Output>,
    answerer: (input: Input, signal: AbortSignal) => Promise<Output>,
  ): void {
    const inTime = async (input: Input): Promise<Output> => {
      const deadline = new AbortController();
      const late = (): void =>
        deadline.abort(
          new Error(
            queries.gateway.problem?.message ?? `The observer could not answer "${question.name}" in time.`,
          ),
        );
      const timer = setTimeout(late, question.timeoutMs * PART_OF_TIMEOUT);
      const expiry = once(deadline.signal, 'abort').then(() => Promise.reject(deadline.signal.reason));
      return Promise.race([answerer(input, deadline.signal), expiry]).finally(() => clearTimeout(timer));
    };
    bus.answer(question, inTime, lease);
  }

  answer(catchUp, async ({ wallet, caller }) => {
    const { decisions, head, problem } = await watchlist.catchUp(wallet, caller);
    return { decisions, chainTime: head.at, epoch: head.epoch, problem };
  });

  answer(checkOutlook, async ({ wallet, callers }) => {
    const { head } = queries.gateway;
    const setBackMs = steady.now() - clock.now();
    return {
      chainTime: head?.at ?? null,
      isStale: head !== undefined && head.askedAt - setBackMs - head.at > settings.MAX_HEAD_AGE_MS,
      hasCredits: callers.some((caller) => budget.affordsCheck(wallet, caller)),
    };
  });

  answer(simulate, ({ wallet, caller, transaction }, signal) =>
    simulateBytes(queries, transaction, { purpose: 'check', wallet, caller, signal }),
  );

  answer(rehearse, async (request, signal) => {
    const rehearsal = await rehearseAction(
      queries,
      { ...request, now: clock.now() },
      {
        purpose: 'dry-run',
        wallet: request.wallet,
        signal,
      },
    );
    if (rehearsal.outcome === 'would-succeed') coins.notice(rehearsal.activity);
    return rehearsal;
  });

  answer(refreshBytes, ({ wallet, transaction }, signal) =>
    refreshTransaction(queries, transaction, { purpose: 'dry-run', wallet, signal }),
  );

  answer(readGrants, ({ wallet, ...asked }, signal) =>
    fetchGrants(queries.gateway, asked, { purpose: 'check', wallet, caller: 'grants', signal }),
  );

  answer(reread, async (asked, signal) => ({
    inputs: await rereadInputs(queries, asked, { purpose: 'lookup', signal }),
  }));

  answer(lookUpCoin, async ({ type }) => ({ coin: await coins.lookUp(type) }));

  // From the owner's own share, so that no agent can spend the credits that revoking needs.
  answer(prepareAllowance, ({ wallet, task }, signal) =>
    prepareForOwner(queries, wallet, task, { purpose: 'check', wallet, caller: 'owner', signal }),
  );

  answer(readFunds, ({ wallet }) => allowances.noteFunds(wallet).then(() => ({})));

  answer(resolveName, async ({ name }) => ({
    address: await addressOfName(queries.gateway, queries.cache, name),
  }));

  // Anyone can send a signature, so a false one spends only the share of the wallet that it names.
  answer(verifyZkLogin, async (signed, signal) => {
    const { wallet } = signed;
    const payer = watchlist.has(wallet)
      ? ({ purpose: 'sign-in', wallet, caller: 'sign-in' } as const)
      : ({ purpose: 'name' } as const);
    return { valid: await isValidZkLogin(queries.gateway, signed, { ...payer, signal }) };
  });

  answer(pollDelay, async ({ wallet }) => ({
    delayMs: schedule.noticeDelayMs(watchlist.size + (watchlist.has(wallet) ? 0 : 1)),
  }));
}
