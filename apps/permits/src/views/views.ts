import {
  type Action,
  type CoinAmount,
  callOf,
  coinName,
  describeAction,
  describeWait,
  type Memory,
  type Prediction,
  plainText,
  proseOf,
  sha256,
} from '@shadowright/core';
import type { ActionView, AmountView, DryRunView, MemoryView, PredictionView } from '@shadowright/shared/api';
import { knownCoin, knownName } from '@shadowright/sui';
import type { DryRunDetails } from '../dry-runs/dry-run.ts';
import type { Directory } from '../wallets/directory.ts';

export function actionView(action: Action): ActionView {
  return { ...action, text: describeAction(action, knownName) };
}

export type CoinNames = { coins: Pick<Directory['coins'], 'get'> };

export function coinInfo({ coins }: CoinNames, coin: string): { symbol: string; decimals: number | null } {
  const { symbol = coinName(coin), decimals = null } = knownCoin(coin) ?? coins.get(sha256(coin)) ?? {};
  return { symbol, decimals };
}

export function amountView(directory: CoinNames, { coin, amount }: CoinAmount): AmountView {
  const { symbol, decimals } = coinInfo(directory, coin);
  const name = plainText(symbol).slice(0, 24);
  const text = decimals === null ? `${amount} base units of ${name}` : `${decimal(amount, decimals)} ${name}`;
  return { coin, amount: `${amount}`, text };
}

const DECIMAL = new Intl.NumberFormat('en-US', {
  maximumFractionDigits: 4,
  maximumSignificantDigits: 4,
  roundingPriority: 'morePrecision',
});

/** Given as text, the figure is formatted exactly, however large. */
function decimal(amount: bigint, decimals: number): string {
  return DECIMAL.format(`${amount}e-${decimals}` as Intl.StringNumericLiteral);
}

export function memoryView(
  directory: Directory,
  memory: Memory,
  standing: Pick<MemoryView, 'verdict' | 'revoked' | 'walrus' | 'blobId'>,
): MemoryView {
  const { seq, at, digest, hash, timing, action, amount } = memory;
  const call = callOf(memory);
  return {
    seq,
    at,
    digest,
    hash,
    timing,
    ...standing,
    predicted: call && { ...call, action: actionView(call.action) },
    action: actionView(action),
    amount: action.coin && amount !== null ? amountView(directory, { coin: action.coin, amount }) : null,
    lesson:
      proseOf(memory)
        .at(-1)
        ?.replace(/^Lesson: /, '') ?? '',
  };
}

export function dryRunView(directory: Directory, dryRun: DryRunDetails & { at: number }): DryRunView {
  const { forSeq: seq, at, rehearsal } = dryRun;
  const action = actionView(dryRun.action);
  const common = { seq, at, action, outcome: rehearsal.outcome };
  if (rehearsal.outcome !== 'would-succeed') {
    const lead = rehearsal.outcome === 'would-fail' ? 'Would have failed' : 'The owner would have to sign';
    const summary = `${lead} to ${action.text}. ${plainText(rehearsal.reason)}`;
    return { ...common, summary, balanceChanges: [], transaction: null };
  }
  const { spent, received } = rehearsal.activity.footprint;
  const changes = [...spent.map(({ coin, amount }) => ({ coin, amount: -amount })), ...received];
  return {
    ...common,
    summary: `Would have done this: ${describeAction(rehearsal.activity.action, knownName)}.`,
    balanceChanges: changes.map((change) => amountView(directory, change)),
    transaction: rehearsal.transaction,
  };
}

type BranchView = NonNullable<PredictionView['prediction']>['branches'][number];

/** Neighbouring branches that say the same are shown as one. */
export function branchViews({ branches, candidates }: Prediction, waitedMs: number): BranchView[] {
  const saying = ({ pick, confidences }: Prediction['branches'][number]): string =>
    `${pick} ${confidences[pick]}`;
  const distinct = branches.filter((branch, index) => {
    const next = branches[index + 1];
    return !next || saying(next) !== saying(branch);
  });
  return distinct.flatMap(({ withinMs, pick, confidences }, index) => {
    const candidate = candidates[pick];
    if (!candidate) return [];
    const afterMs = distinct[index - 1]?.withinMs ?? null;
    return {
      when: describeWait(afterMs, withinMs),
      current: (afterMs === null || waitedMs > afterMs) && (withinMs === null || waitedMs <= withinMs),
      action: actionView(candidate.action),
      confidence: confidences[pick] ?? 0,
      reasons: candidate.reasons,
    };
  });
}
