import type { Activity, CoinAmount } from '@shadowright/core';
import { FRAMEWORK, SYSTEM } from '../move-types.ts';
import type { Execution } from '../read/transaction.ts';
import { onlyManagesAllowances } from './allowances.ts';
import { mainCoin } from './balances.ts';
import { type Evidence, gatherEvidence } from './evidence.ts';
import type { Finding } from './finding.ts';
import { inferOriginals, type Originals } from './originals.ts';
import { RULES } from './rules.ts';
import { validatorOf } from './validator.ts';

export type Classification = { activity: Activity } | { skip: string };

/**
 * Says what a transaction did, or why it is no decision.
 *
 * @param originals The chain's answers for `packagesToResolve`. Without them, those of a past transaction are
 * inferred from its types, and each package in a simulation stands for itself.
 * @example classify(readTransaction(node)) // { activity: { action: { category: 'swap', … }, … } }
 */
export function classify(execution: Execution, originals?: Originals): Classification {
  const { program, failure, checkpoint, allowance } = execution;
  if (failure !== null) return { skip: `failed: ${failure}` };
  if (!program) return { skip: 'a system transaction' };
  const known = originals ?? (checkpoint === null ? new Map() : inferOriginals(execution));
  const evidence = gatherEvidence(execution, program, known);
  if (onlyManagesAllowances(evidence)) return { skip: 'only creates, funds or revokes an allowance' };
  for (const rule of RULES) {
    const finding = rule(evidence);
    if (finding) return { activity: { ...toActivity(finding, evidence), ...(allowance && { allowance }) } };
  }
  const { spent, objectsOut } = evidence.footprint;
  if (spent.length + objectsOut.length === 0) return { skip: 'only merges, splits or sends to the sender' };
  const reason = 'something leaves the wallet and reaches no address';
  return {
    activity: toActivity({ category: 'other', verb: 'discard', target: FRAMEWORK, reason }, evidence),
  };
}

function toActivity({ category, verb, target, reason }: Finding, evidence: Evidence): Activity {
  const moved = coinMoved(category, evidence);
  const validator = category === 'stake' && target === SYSTEM ? validatorOf(evidence, verb) : undefined;
  // A round trip ends in the coin that it began with.
  const bought = category === 'swap' ? (mainCoin(evidence.footprint.received) ?? moved) : undefined;
  return {
    action: {
      category,
      verb,
      target: validator ?? target,
      coin: moved?.coin ?? null,
      intoCoin: bought?.coin ?? null,
    },
    amount: moved?.amount ?? null,
    reason,
    footprint: evidence.footprint,
  };
}

function coinMoved(category: Finding['category'], { footprint, spends }: Evidence): CoinAmount | undefined {
  const spent = mainCoin(footprint.spent);
  const received = mainCoin(footprint.received);
  if (category === 'claim') return received;
  if (category === 'swap' || category === 'transfer') return spent ?? received;
  return spends ? spent : received;
}
