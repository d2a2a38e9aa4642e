import { type CoinAmount, SUI } from '@shadowright/core';
import { nameOfType } from '../move-types.ts';
import { roughDollars } from '../protocols/coins.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import { isDust } from './balances.ts';
import { isCollectible } from './by-movement.ts';
import type { Evidence } from './evidence.ts';
import { type Finding, found, outerStep } from './finding.ts';

const SELLS = /(^|_)(sell|sold)(_|$)/;

/** A sale that brings nothing in, because fees take more than it makes. By its balances alone it is a deposit. */
export function bySale({ steps, events, footprint, receives }: Evidence): Finding | undefined {
  if (
    receives ||
    steps.some(({ intent }) => intent !== null && intent !== 'prepare' && intent !== 'update price')
  )
    return undefined;
  const says = (name: string): boolean => SELLS.test(snakeCase(name)) && !/order|offer|list/i.test(name);
  const step =
    steps.find(({ call }) => says(call.function)) ??
    (events.some(({ type }) => says(nameOfType(type).name)) ? outerStep(steps) : undefined);
  if (!step) return undefined;

  const detail = '; fees take all that it brings in';
  const paysFee = footprint.spent.length > 0;
  if (footprint.objectsOut.some(({ type }) => isCollectible(type)))
    return paysFee ? found('sell', step, detail) : undefined;
  // Fees are paid in a well-known coin, and are worth less than what is sold.
  const worthOf = (each: CoinAmount): number => roughDollars(each) ?? Number.MAX_VALUE;
  const [sold, fee] = footprint.spent.toSorted((a, b) => worthOf(b) - worthOf(a));
  const intoCoin = fee?.coin ?? footprint.paid.find(({ coin }) => coin !== sold?.coin)?.coin ?? SUI;
  return sold && !isDust(sold) ? { ...found('swap', step, detail), exchange: { sold, intoCoin } } : undefined;
}
