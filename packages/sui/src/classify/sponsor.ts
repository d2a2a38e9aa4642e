import { amountOf, type CoinAmount, type Footprint } from '@shadowright/core';
import { roughDollars } from '../protocols/coins.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import { isDust } from './balances.ts';
import type { Evidence } from './evidence.ts';

/** Gas costs less than this, with a sponsor's margin. A payment to the sponsor of unknown worth is taken to be no more. */
const GAS_DOLLARS = 0.1;
/** A sponsor that is paid this much for a mere call is selling something. */
const PRICE_DOLLARS = 1;
const PAYS_SHOP = /::(\w+_)?(pay|buy|purchase|checkout|subscribe|donate|tip|send|spend|transfer)/;

type Payment = Footprint['paid'][number];

/** The payment that repays whoever paid the gas, unless it is all that the transaction does. */
export function repaymentIn(evidence: Evidence): Payment | undefined {
  const { sponsor, steps, footprint } = evidence;
  if (!sponsor || footprint.paid.length + steps.length + footprint.objectsOut.length < 2) return undefined;
  const cheapestFirst = footprint.paid.toSorted((a, b) => worthOf(a) - worthOf(b));
  const direct = cheapestFirst.find(({ to }) => to === sponsor);
  if (direct) return isRepayment(direct, evidence) ? direct : undefined;
  // Gas stations pay from many addresses, and are repaid at one.
  const [cheapest, next] = cheapestFirst;
  const isAboutGas = cheapest && (roughDollars(cheapest) ?? GAS_DOLLARS) < GAS_DOLLARS;
  if (!isAboutGas) return undefined;
  return (next ? worthOf(next) > worthOf(cheapest) : !paysShop(evidence)) ? cheapest : undefined;
}

/** A sponsor can also be the payee, as a shop that pays its customers' gas is. Then it gets the largest sum. */
function isRepayment(payment: Payment, evidence: Evidence): boolean {
  const { paid, spent, received, objectsOut } = evidence.footprint;
  const others = [
    ...paid.filter((other) => other !== payment),
    ...spent.map(({ coin, amount }) => ({ coin, amount: amount - amountOf(paid, coin) })),
    ...received,
  ].filter((other) => other.amount > 0n && !isDust(other));
  const dollars = worthOf(payment);
  if (dollars < GAS_DOLLARS || objectsOut.some(({ to }) => to.startsWith('0x'))) return true;
  if (others.length === 0) return dollars < PRICE_DOLLARS && !paysShop(evidence);
  return others.some((other) =>
    other.coin === payment.coin
      ? other.amount >= payment.amount
      : (roughDollars(other) ?? dollars) >= dollars,
  );
}

function paysShop({ steps }: Evidence): boolean {
  return steps.some(({ name }) => PAYS_SHOP.test(snakeCase(name)));
}

function worthOf(sum: CoinAmount): number {
  return roughDollars(sum) ?? GAS_DOLLARS;
}
