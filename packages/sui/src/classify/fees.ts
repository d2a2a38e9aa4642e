import { amountOf, type CoinAmount, type Footprint } from '@shadowright/core';
import { roughDollars } from '../protocols/coins.ts';
import { isDust } from './balances.ts';
import type { Evidence } from './evidence.ts';

/** A payment below this share of another coin's movement is a fee on it. */
const FEE_SHARE = 0.05;
/** Beside something whose worth is not known, a payment below this is a fee. */
const FEE_DOLLARS = 1;

type Payment = Footprint['paid'][number];

/**
 * The evidence as it would be had the wallet paid no fees and not repaid its sponsor, so that neither is taken for
 * the point of the transaction. The footprint that is stored still has them.
 */
export function withoutFees(evidence: Evidence): Evidence {
  const { footprint } = evidence;
  const fees = footprint.paid.filter(
    (payment) => repaysSponsor(payment, evidence) || isFee(payment, evidence),
  );
  const isAllThereIs = fees.length === footprint.paid.length && !doesMoreThanPay(evidence);
  if (fees.length === 0 || isAllThereIs) return evidence;

  const coins = new Set([...footprint.spent, ...footprint.received].map(({ coin }) => coin));
  const net = [...coins].sort().map((coin) => ({
    coin,
    amount: amountOf(footprint.received, coin) - amountOf(footprint.spent, coin) + amountOf(fees, coin),
  }));
  const spent = net
    .filter(({ amount }) => amount < 0n)
    .map(({ coin, amount }) => ({ coin, amount: -amount }));
  const received = net.filter(({ amount }) => amount > 0n);
  const paid = footprint.paid.filter((payment) => !fees.includes(payment));
  return {
    ...evidence,
    footprint: { ...footprint, spent, received, paid },
    spends: !spent.every(isDust),
    receives: !received.every(isDust),
  };
}

function doesMoreThanPay({ steps, footprint }: Evidence): boolean {
  return steps.length > 0 || footprint.objectsOut.length > 0;
}

function givesObject({ objectsOut }: Footprint): boolean {
  return objectsOut.some(({ to }) => to.startsWith('0x'));
}

/** A sponsor can also be the payee, as a shop that pays its customers' gas is. Then it gets the largest sum. */
function repaysSponsor(payment: Payment, { sponsor, footprint }: Evidence): boolean {
  if (payment.to !== sponsor) return false;
  const { paid, spent, received } = footprint;
  const others = [
    ...paid.filter((other) => other !== payment),
    ...[...spent, ...received].map(({ coin, amount }) => ({ coin, amount: amount - amountOf(paid, coin) })),
  ].filter((other) => other.amount > 0n && !isDust(other));
  // Where a coin's worth is not known, the sponsor's payment is taken to be the smaller.
  const dollars = roughDollars(payment) ?? FEE_DOLLARS;
  if (others.length === 0) return dollars < FEE_DOLLARS || givesObject(footprint);
  return others.some((other) =>
    other.coin === payment.coin
      ? other.amount >= payment.amount
      : (roughDollars(other) ?? dollars) >= dollars,
  );
}

/** Only a coin that the wallet spends on nothing else counts, so a fee never changes the amount of the main coin. */
function isFee(payment: Payment, { footprint, steps }: Evidence): boolean {
  const { spent, received, paid } = footprint;
  const [spentOfIt, paidOfIt] = [amountOf(spent, payment.coin), amountOf(paid, payment.coin)];
  if (spentOfIt === 0n || spentOfIt > paidOfIt) return false;
  const isOtherCoin = (other: CoinAmount): boolean => other.coin !== payment.coin && !isDust(other);
  // More of it was paid than the wallet lost, so the fee swallowed what the other coin was sold for.
  if (paidOfIt > spentOfIt && steps.length > 0 && spent.some(isOtherCoin)) return true;

  const dollars = roughDollars({ coin: payment.coin, amount: paidOfIt });
  if (dollars === undefined) return false;
  const isDwarfed = [...spent, ...received]
    .filter(isOtherCoin)
    .some((other) => dollars < (roughDollars(other) ?? 0) * FEE_SHARE);
  const givesUnpriced =
    givesObject(footprint) || spent.some((other) => isOtherCoin(other) && roughDollars(other) === undefined);
  return isDwarfed || (givesUnpriced && dollars < FEE_DOLLARS);
}
