import { amountOf, type CoinAmount } from '@shadowright/core';
import { roughDollars } from '../protocols/coins.ts';
import type { Intent } from '../protocols/intents.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import { isDust } from './balances.ts';
import type { Evidence, Step } from './evidence.ts';
import { repaymentIn } from './sponsor.ts';

/** A sum below this share of what else moves is a fee on it. */
export const FEE_SHARE = 0.05;
/** A flat fee is at most this much, and can be a larger share of a small payment. */
const FLAT_FEE = { dollars: 1, share: 0.25 };
/** Beside something whose worth is not known, a payment up to this is a fee. */
const FEE_BESIDE_UNPRICED_DOLLARS = 5;
/** Coins have six to nine decimals. So the first is a small part of any coin, and the second at least a whole one. */
const FEW_UNITS = 100_000n;
const WHOLE_COIN = 1_000_000_000n;

const PAYS_FEE =
  /^(\w+_)?(fees?|paymaster|gas_station|sponsor)(_\w+)?::(pay|repay|charge|collect|take|deposit|reimburse)|::(pay|repay|charge|take|reimburse)_(\w+_)?(fees?|gas|sponsor)$/;
const BRINGS_COINS_IN: (Intent | null)[] = ['claim', 'withdraw', 'unstake', 'borrow', 'redeem'];
/** These take two coins, in any proportion. */
const TAKES_A_PAIR: (Intent | null)[] = ['add liquidity', 'place order'];

/**
 * The evidence as it would be had the wallet paid no fees and not repaid its sponsor, so that neither is taken for
 * the point of the transaction. The footprint that is stored still has them, and `check` compares them.
 */
export function withoutFees(evidence: Evidence): Evidence {
  if (evidence.footprint.spent.length + evidence.footprint.paid.length === 0) return evidence;
  const repayment = repaymentIn(evidence);
  const repaid = repayment ? without(evidence, [repayment], (payment) => payment === repayment) : evidence;
  const { spent, paid } = repaid.footprint;
  const fees = spent
    .filter((each) => isFee(each, repaid))
    .map(({ coin, amount }) => ({ coin, amount: amountOf(paid, coin) || amount }));
  const rest = without(repaid, fees, ({ coin }) => fees.some((fee) => fee.coin === coin));
  const steps = rest.steps.filter((step) => !paysFee(step));
  const doesMore = steps.length + rest.footprint.paid.length > 0 || givesObject(rest);
  const paysMore = evidence.footprint.spent.length + evidence.footprint.paid.length > 1;
  return { ...rest, fees, steps: doesMore && paysMore ? steps : rest.steps };
}

function without(evidence: Evidence, sums: CoinAmount[], isOne: (payment: CoinAmount) => boolean): Evidence {
  const { footprint } = evidence;
  const coins = new Set([...footprint.spent, ...footprint.received, ...sums].map(({ coin }) => coin));
  const net = [...coins].sort().map((coin) => ({
    coin,
    amount: amountOf(footprint.received, coin) - amountOf(footprint.spent, coin) + amountOf(sums, coin),
  }));
  const spent = net
    .filter(({ amount }) => amount < 0n)
    .map(({ coin, amount }) => ({ coin, amount: -amount }));
  const received = net.filter(({ amount }) => amount > 0n);
  // In the order of `spent`, so that a payment's recipient and its coin are chosen alike.
  const paid = footprint.paid
    .filter((payment) => !isOne(payment))
    .sort((a, b) => Number(a.coin > b.coin) - Number(a.coin < b.coin));
  return {
    ...evidence,
    footprint: { ...footprint, spent, received, paid },
    spends: !spent.every(isDust),
    receives: !received.every(isDust),
  };
}

function paysFee({ name, protocol }: Step): boolean {
  return !protocol && PAYS_FEE.test(snakeCase(name));
}

/** What is paid for an object that is bought for someone else is its price. */
function givesObject({ footprint, steps }: Evidence): boolean {
  return footprint.objectsOut.some(({ to }) => to.startsWith('0x')) && !hasIntent(steps, ['buy', 'mint']);
}

/** Only all that the wallet spends of a coin counts, so a fee never changes the amount of the main coin. */
function isFee({ coin, amount }: CoinAmount, evidence: Evidence): boolean {
  const { steps, footprint } = evidence;
  const isOther = (other: CoinAmount): boolean => other.coin !== coin && !isDust(other);
  const [spent, received] = [footprint.spent.filter(isOther), footprint.received.filter(isOther)];
  const paid = amountOf(footprint.paid, coin);
  // More of it was paid than the wallet lost, so the fee swallowed what the other coin was sold for.
  if (paid > amount && steps.length > 0 && spent.length > 0) return true;
  const isKept = paid === 0n;
  const isInput = hasIntent(steps, TAKES_A_PAIR) || (hasIntent(steps, ['swap']) && spent.length === 0);
  if (isKept ? steps.length === 0 || isInput : paid < amount) return false;

  const dollars = roughDollars({ coin, amount: paid || amount });
  const most = (sums: CoinAmount[]): number => Math.max(0, ...sums.map((sum) => roughDollars(sum) ?? 0));
  if (dollars === undefined) {
    if (most(spent) > FEE_BESIDE_UNPRICED_DOLLARS) return !isKept && paid < WHOLE_COIN;
    return !isKept && paid < FEW_UNITS && (givesObject(evidence) || most(spent) > FLAT_FEE.dollars);
  }
  const isFlat = isFlatFee({ coin, amount: paid || amount });
  if (dollars < most([...spent, ...received]) * FEE_SHARE) return isFlat || !isKept;
  if (isKept) return false;
  if (isFlat && dollars < most(spent) * FLAT_FEE.share) return true;

  const isUnpriced = (sum: CoinAmount): boolean => sum.amount >= FEW_UNITS && roughDollars(sum) === undefined;
  const onlyFetches = hasIntent(steps, BRINGS_COINS_IN) && !hasIntent(steps, ['swap']);
  const movesUnpriced =
    givesObject(evidence) || spent.some(isUnpriced) || (onlyFetches && received.some(isUnpriced));
  return movesUnpriced && dollars <= FEE_BESIDE_UNPRICED_DOLLARS;
}

export function isFlatFee(sum: CoinAmount): boolean {
  return (roughDollars(sum) ?? Number.POSITIVE_INFINITY) <= FLAT_FEE.dollars;
}

function hasIntent(steps: Step[], intents: (Intent | null)[]): boolean {
  return steps.some(({ intent }) => intents.includes(intent));
}
