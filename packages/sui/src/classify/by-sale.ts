import { type CoinAmount, SUI } from '@shadowright/core';
import { nameOfType } from '../move-types.ts';
import { DEEP, roughDollars } from '../protocols/coins.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import { isDust } from './balances.ts';
import { bySwap } from './by-calls.ts';
import { isCollectible } from './by-movement.ts';
import type { Evidence, Step } from './evidence.ts';
import { type Finding, found, outerStep } from './finding.ts';

const SELLS = /(^|_)(sell|sold)(_|$)/;
const TRADES = /(^|_)(traded?|exchanged?)(_|$)/;
const DETAIL = '; fees take all that it brings in';

/** A sale that brings nothing in, because fees take more than it makes. By its balances alone it is a deposit. */
export function bySale(evidence: Evidence): Finding | undefined {
  const { steps, footprint, fees, spends, receives } = evidence;
  if ((spends === receives && fees.length === 0) || !steps.every(maySell)) return undefined;
  const sells = stepThatSays(SELLS, evidence);
  const sellsItem = footprint.objectsOut.some(({ type }) => isCollectible(type)) || evidence.changesKiosk;
  if (sellsItem) return sells && found('sell', sells);

  const spent = footprint.spent.filter((each) => !isDust(each));
  const [sold, ...others] = spent.toSorted((a, b) => worthOf(b) - worthOf(a) || Number(b.amount - a.amount));
  if (!sold || receives) return undefined;
  const fee = [...fees, ...others, ...footprint.paid].find(
    (each) => each.coin !== sold.coin && !isDust(each),
  );
  const exchange = { sold, intoCoin: fee?.coin ?? SUI };
  if (sells) return { ...found('swap', sells, DETAIL), exchange };
  // Without a second coin, or with only DeepBook's fee, it is a round trip that lost money.
  if (!fee || fee.coin === DEEP || sold.coin === DEEP) return undefined;
  const trades = stepThatSays(TRADES, evidence);
  const finding = bySwap(evidence) ?? (trades && found('swap', trades, DETAIL));
  return finding && { ...finding, exchange };
}

function maySell({ intent }: Step): boolean {
  return intent === null || intent === 'swap' || intent === 'prepare' || intent === 'update price';
}

function stepThatSays(words: RegExp, { steps, events }: Evidence): Step | undefined {
  const says = (name: string): boolean => words.test(snakeCase(name)) && !/order|offer|list/i.test(name);
  return (
    steps.find(({ call }) => says(call.function)) ??
    (events.some(({ type }) => says(nameOfType(type).name)) ? outerStep(steps) : undefined)
  );
}

/** Fees are paid in a well-known coin, and are worth less than what is sold. */
function worthOf(sum: CoinAmount): number {
  return roughDollars(sum) ?? Number.MAX_VALUE;
}
