import type { Activity, CoinAmount } from '@shadowright/core';
import { FRAMEWORK, SYSTEM } from '../move-types.ts';
import type { Execution } from '../read/transaction.ts';
import { onlyManagesAllowances } from './allowances.ts';
import { mainCoin } from './balances.ts';
import { type Evidence, gatherEvidence } from './evidence.ts';
import { withoutFees } from './fees.ts';
import type { Finding, Rule } from './finding.ts';
import { requireObjectTypes } from './objects.ts';
import { inferOriginals, type Originals } from './originals.ts';
import { FIRST_RULES, RULES } from './rules.ts';
import { validatorOf } from './validator.ts';

/** What a transaction is taken for. */
export type Reading = Pick<Activity, 'action' | 'amount' | 'reason'>;

export type Classification = { activity: Activity } | { skip: string };

/** It costs the wallet nothing, but must still be judged: it uses up the allowance, and may have had no grant. */
const IDLE_SPEND: Finding = {
  category: 'other',
  verb: 'use allowance',
  target: FRAMEWORK,
  reason: 'a spender draws on an allowance, and gives it all back',
};

/**
 * Says what a transaction did, or why it is no decision. Throws `IncompleteAnswerError` without its object types.
 *
 * @param originals The chain's answers for `packagesToResolve`. Without them, those of a past transaction are
 * inferred from its types, and each package in a simulation stands for itself.
 * @example classify(readTransaction(node)) // { activity: { action: { category: 'swap', … }, … } }
 */
export function classify(execution: Execution, originals?: Originals): Classification {
  const evidence = evidenceOf(execution, originals);
  if ('skip' in evidence) return evidence;
  const { allowance } = execution;
  if (!allowance && onlyManagesAllowances(evidence))
    return { skip: 'only creates, funds or revokes an allowance' };
  const reading = readBy(RULES, withoutFees(evidence)) ?? (allowance && toReading(IDLE_SPEND, evidence));
  if (!reading) return { skip: 'only merges, splits or sends to the sender' };
  return { activity: { ...reading, footprint: evidence.footprint, ...(allowance && { allowance }) } };
}

/** What version 0.1 made of a transaction. Its stored decisions keep that action, and so does a wallet that repeats one. */
export function formerReading(execution: Execution, originals?: Originals): Reading | undefined {
  const evidence = evidenceOf(execution, originals);
  return 'skip' in evidence ? undefined : readBy(FIRST_RULES, evidence);
}

function evidenceOf(execution: Execution, originals: Originals | undefined): Evidence | { skip: string } {
  const { program, failure, checkpoint } = execution;
  if (failure !== null) return { skip: `failed: ${failure}` };
  if (!program) return { skip: 'a system transaction' };
  requireObjectTypes(execution);
  const known = originals ?? (checkpoint === null ? new Map() : inferOriginals(execution));
  return gatherEvidence(execution, program, known);
}

function readBy(rules: Rule[], evidence: Evidence): Reading | undefined {
  for (const rule of rules) {
    const finding = rule(evidence);
    if (finding) return toReading(finding, evidence);
  }
  const { spent, objectsOut } = evidence.footprint;
  if (spent.length + objectsOut.length === 0) return undefined;
  const reason = 'something leaves the wallet and reaches no address';
  return toReading({ category: 'other', verb: 'discard', target: FRAMEWORK, reason }, evidence);
}

function toReading({ category, verb, target, reason, exchange }: Finding, evidence: Evidence): Reading {
  const moved = exchange?.sold ?? coinMoved(category, evidence);
  const validator = category === 'stake' && target === SYSTEM ? validatorOf(evidence, verb) : undefined;
  // A round trip ends in the coin that it began with.
  const bought = category === 'swap' ? (mainCoin(evidence.footprint.received) ?? moved) : undefined;
  return {
    action: {
      category,
      verb,
      target: validator ?? target,
      coin: moved?.coin ?? null,
      intoCoin: exchange?.intoCoin ?? bought?.coin ?? null,
    },
    amount: moved?.amount ?? null,
    reason,
  };
}

function coinMoved(category: Finding['category'], { footprint, spends }: Evidence): CoinAmount | undefined {
  const spent = mainCoin(footprint.spent);
  const received = mainCoin(footprint.received);
  if (category === 'claim') return received;
  if (category === 'swap' || category === 'transfer') return spent ?? received;
  return spends ? spent : received;
}
