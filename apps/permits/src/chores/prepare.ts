import {
  allowanceOf,
  type HandOver,
  messageOf,
  type NumberedStep,
  type OpenRound,
  plainText,
  proceedsFor,
  recordOf,
  sameAction,
  sha256,
  toJson,
  type WalletState,
} from '@shadowright/core';
import { type Rehearsal, rehearse } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import { memoryAt } from '../wallets/precedents.ts';
import { type Prepared, preparedSteps } from './streams.ts';

/** Prices move and funds come in, so bytes are built again after a while, and a failure is tried again sooner. */
const FRESH_MS = { bytes: 10 * 60_000, failure: 60_000 };

export type PrepareNeeds = Needs<'bus' | 'clock'>;

export interface DueStep {
  wallet: string;
  state: WalletState;
  chore: string;
  handOver: HandOver;
  round: OpenRound;
  step: NumberedStep;
  /** Named by the agent. */
  amount?: bigint | undefined;
}

/** By the hash of their purpose, which has the wallet in it. */
const underWay = new Map<string, Promise<Prepared>>();

/** The step's bytes for the wallet as it is now. Callers that ask at once, or soon after each other, share one dry run. */
export function prepare(needs: PrepareNeeds, due: DueStep): Promise<Prepared> {
  const { wallet, state, chore, round, step, amount } = due;
  const allowance = allowanceOf(state.ledger, chore, needs.clock.now());
  // A denial may mean that the bytes have gone stale.
  const purpose = sha256(
    toJson([
      wallet,
      chore,
      round.dueAt,
      step,
      amount,
      state.tally.memories,
      state.ledger.verdicts.deny,
      allowance?.id,
      allowance?.shortages,
      allowance?.refusal?.digest,
    ]),
  );
  const preparing =
    underWay.get(purpose) ?? findOrBuild(needs, due, purpose).finally(() => underWay.delete(purpose));
  underWay.set(purpose, preparing);
  return preparing;
}

async function findOrBuild(needs: PrepareNeeds, due: DueStep, purpose: string): Promise<Prepared> {
  const { bus, clock } = needs;
  const key = `${due.wallet}.${due.chore}`;
  const stored = await bus.get(preparedSteps, key);
  const ageMs = Math.abs(clock.now() - (stored?.at ?? 0));
  if (stored?.purpose === purpose && ageMs < (stored.transaction ? FRESH_MS.bytes : FRESH_MS.failure))
    return stored;

  let rehearsal: Rehearsal;
  try {
    rehearsal = await rehearseStep(needs, due);
  } catch (error) {
    const reason = { code: 'chain-unavailable', message: `The chain could not be read. ${messageOf(error)}` };
    return { purpose, at: clock.now(), transaction: null, reason };
  }
  const prepared: Prepared =
    rehearsal.outcome === 'would-succeed'
      ? { purpose, at: clock.now(), transaction: rehearsal.transaction, reason: null }
      : {
          purpose,
          at: clock.now(),
          transaction: null,
          reason: { code: rehearsal.outcome, message: plainText(rehearsal.reason) },
        };
  await bus.put(preparedSteps, key, prepared);
  return prepared;
}

async function rehearseStep(
  { bus, clock }: PrepareNeeds,
  { wallet, state, chore, round, step, amount }: DueStep,
): Promise<Rehearsal> {
  const { action, kind, usual } = step;
  // The owner's latest may call a newer package than the one that the terms were learned from.
  const latest = await memoryAt(
    bus,
    wallet,
    recordOf(state.history, state.ledger.policy, action)?.seqs.at(-1) ?? 0,
  );
  const precedent =
    latest && !step.shared && sameAction(latest.action, action)
      ? latest
      : await memoryAt(bus, wallet, step.precedents.at(-1) ?? 0);
  if (!precedent) return { outcome: 'owner-must-sign', reason: 'The owner has no transaction like this.' };
  const proceeds = proceedsFor(step, round) ?? null;
  if (proceeds?.amount === 0n)
    return { outcome: 'would-fail', reason: 'The step before brought in nothing to pass on.' };
  const exact = kind === 'fixed' || kind === 'range';
  const allowance = allowanceOf(state.ledger, chore, clock.now());
  return bus.ask(rehearse, {
    wallet,
    action,
    precedent: precedent.digest,
    amount: amount ?? usual,
    proceeds,
    exact,
    allowance: allowance && { id: allowance.id, spender: allowance.spender },
  });
}
