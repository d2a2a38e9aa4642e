import {
  allowanceOf,
  CATCHING_UP,
  choreFacts,
  describeDuration,
  type Grant,
  InputError,
  isOwnersRound,
  liveGrants,
  messageOf,
  needsApproval,
  nextRoundOf,
  type Reason,
  roundOf,
  sameAction,
  type WalletState,
  whyNotSpendable,
} from '@shadowright/core';
import type { AgendaItem, AgendaQuery } from '@shadowright/shared/api';
import { allowanceDrawnOn, readUnsigned } from '@shadowright/sui';
import { catchUpWithChain } from '../check/catch-up.ts';
import { grantedBytes } from '../grants/held.ts';
import { releaseDeadGrants } from '../grants/release.ts';
import type { Needs } from '../parts.ts';
import { actionView } from '../views/views.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { blockedBy } from './list.ts';
import { type DueStep, prepare } from './prepare.ts';
import { NEVER, stepAmountView } from './views.ts';

/** An agent that polls while a round waits for an amount or an approval must not pay for every read. */
const CATCH_UP_EVERY_MS = 30_000;
const caughtUpAt = new WeakMap<Wallet, number>();

export type AgendaNeeds = Needs<'bus' | 'clock' | 'directory' | 'sealKeys' | 'settings'>;

export interface NextStep extends DueStep {
  supervised: boolean;
  /** Why it cannot be done now, as far as is known without the chain. */
  reason: Reason | null;
}

/** Each handed-over chore's next step, soonest due first. */
export function nextSteps(
  needs: Needs<'clock' | 'directory'>,
  wallet: string,
  state: WalletState,
): NextStep[] {
  const now = needs.clock.now();
  const steps = Object.entries(state.ledger.handOvers).flatMap(([chore, handOver]) => {
    const open = nextRoundOf(handOver, now);
    if (!open?.steps[0]) return [];
    const facts = choreFacts(state, chore, handOver, open.steps[0].action, now);
    const round = isOwnersRound(facts) ? roundOf(handOver, open.index + 1) : open;
    const [step] = round.left;
    if (!step || round.dueAt >= handOver.terms.endsAt) return [];
    const isEarly = now < round.dueAt && round.taken.length === 0;
    const notDue = isEarly
      ? { code: 'not-due', message: `It is due in ${describeDuration(round.dueAt - now)}.` }
      : null;
    const reason = blockedBy(needs, wallet, state) ?? (facts.never ? NEVER : notDue);
    return {
      wallet,
      state,
      chore,
      handOver,
      round,
      step,
      supervised: needsApproval({ ...facts, round }),
      reason,
    };
  });
  return steps.sort((a, b) => a.round.dueAt - b.round.dueAt);
}

/** What an agent should do, and when. It costs no credits until something is due. */
export async function agendaOf(
  needs: AgendaNeeds,
  wallet: Wallet,
  query: AgendaQuery,
  caller: string,
): Promise<AgendaItem[]> {
  const read = async (): Promise<NextStep[]> =>
    nextSteps(needs, wallet.address, { ...(await wallet.read()) }).filter(
      ({ chore }) => chore === (query.chore ?? chore),
    );
  let steps = await read();
  let problem: Reason | null = null;
  if (steps.some(({ reason }) => !reason) && !isCaughtUp(needs, wallet, steps)) {
    problem = await catchUp(needs, wallet, caller);
    steps = await read();
  }
  if (query.amount && steps.filter(({ step, reason }) => !reason && step.kind === 'range').length > 1) {
    throw new InputError('Several steps that are due need an amount. Name the chore too.');
  }
  const amount = query.amount === undefined ? undefined : BigInt(query.amount);
  return Promise.all(steps.map((next) => itemOf(needs, { ...next, reason: next.reason ?? problem }, amount)));
}

/** The grants for the step's action that can still land, but for those of another chore. */
function grantsHolding({ state, chore, step }: NextStep): Grant[] {
  return liveGrants(state).filter(
    (grant) => sameAction(grant.action, step.action) && (grant.chore ?? chore) === chore,
  );
}

function isCaughtUp({ clock }: AgendaNeeds, wallet: Wallet, steps: NextStep[]): boolean {
  const isAwaited = steps.some(({ state }) => liveGrants(state).length > 0);
  return !isAwaited && Math.abs(clock.now() - (caughtUpAt.get(wallet) ?? 0)) < CATCH_UP_EVERY_MS;
}

/** Reads the wallet's latest transactions, and lets go of grants that can no longer land. Says what went wrong, if anything. */
async function catchUp(needs: AgendaNeeds, wallet: Wallet, caller: string): Promise<Reason | null> {
  const now = needs.clock.now();
  try {
    if ((await catchUpWithChain(needs, wallet, { caller })) === undefined) return CATCHING_UP;
    const due = nextSteps(needs, wallet.address, await wallet.read()).filter(({ reason }) => !reason);
    await releaseDeadGrants(needs, wallet, due.flatMap(grantsHolding));
    caughtUpAt.set(wallet, now);
    return null;
  } catch (error) {
    return { code: 'chain-unavailable', message: `The chain could not be read. ${messageOf(error)}` };
  }
}

async function itemOf(needs: AgendaNeeds, next: NextStep, amount: bigint | undefined): Promise<AgendaItem> {
  const { chore, round, step, supervised } = next;
  return {
    chore,
    step: round.steps.indexOf(step),
    steps: round.steps.length,
    action: actionView(step.action),
    amount: stepAmountView(needs.directory, step),
    opensAt: round.opensAt,
    dueAt: round.dueAt,
    closesAt: round.closesAt,
    supervised,
    sender: next.handOver.terms.spender ?? next.wallet,
    ...(await bytesFor(needs, next, amount)),
  };
}

export async function bytesFor(
  needs: AgendaNeeds,
  next: NextStep,
  amount?: bigint,
): Promise<Pick<AgendaItem, 'transaction' | 'granted' | 'reason'>> {
  const { wallet, state, chore, handOver, step, reason: known } = next;
  if (known) return { transaction: null, granted: false, reason: known };
  const wanted = (step.kind === 'range' ? (amount ?? step.limits?.least) : step.usual) ?? 0n;
  const refusal = handOver.terms.spender && whyNotSpendable(state.ledger, chore, wanted, needs.clock.now());
  if (refusal) return { transaction: null, granted: false, reason: refusal };
  const grant = grantsHolding(next).at(-1);
  const granted = grant && (await grantedBytes(needs, wallet, grant));
  // Bytes from before the chore changed its allowance, or its signer, would no longer be allowed.
  const allowance = allowanceOf(state.ledger, chore, needs.clock.now());
  if (granted && allowanceDrawnOn(readUnsigned(granted).program, wallet) === allowance?.id)
    return { transaction: granted, granted: true, reason: null };
  if (step.kind === 'range' && amount === undefined) {
    return {
      transaction: null,
      granted: false,
      reason: { code: 'amount-needed', message: 'Name the amount to get the bytes.' },
    };
  }
  const { transaction, reason } = await prepare(needs, {
    ...next,
    amount: step.kind === 'range' ? amount : undefined,
  });
  return { transaction, granted: false, reason };
}
