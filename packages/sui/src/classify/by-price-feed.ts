import { nameOfType } from '../move-types.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import type { Evidence, Step } from './evidence.ts';
import { type Finding, found, outerStep } from './finding.ts';

const WRITES = '(feed|submit|post|report|publish|write|save|relay|put|send|sync|upload|upsert|update|push)';
const FEEDS_PRICE = new RegExp(
  `::(\\w+_)?(feed|submit|post|report|publish|write|save|relay|put|sync|upload|upsert)_(\\w+_)?prices?(_|$)` +
    `|(oracle|price|feed)\\w*::(\\w+_)?${WRITES}(_(\\w+_)?(prices?|feeds?|values?|results?|data|rates?|answers?|v\\d+))?$` +
    '|^aggregator_(submit|save)_result',
);
const MANAGES_FEED = /::(create|new|init|add|register|remove|delete|pause)_/;
const PRICE_EVENT =
  /(price|oracle)_(feeds?_)?(updat|fed|posted|submitted|reported)|updated?_(oracle_)?price|^price_feed/;

/** An oracle's own transaction, which does nothing but put prices on chain. */
export function byPriceFeed({
  steps,
  events,
  spends,
  receives,
  gainedObjects,
}: Evidence): Finding | undefined {
  if (receives || gainedObjects.length > 0) return undefined;
  const feeds = ({ name, intent }: Step): boolean =>
    intent === null && FEEDS_PRICE.test(snakeCase(name)) && !MANAGES_FEED.test(name);
  const feed = steps.find(feeds);
  const prepares = ({ intent }: Step): boolean => intent === 'prepare' || intent === 'update price';
  if (feed && steps.every((step) => feeds(step) || prepares(step))) return found('update price', feed);

  const step = outerStep(steps);
  const names = events.map(({ type }) => nameOfType(type).name);
  const onlyPrices = names.length > 0 && names.every((name) => PRICE_EVENT.test(snakeCase(name)));
  // Beside a call that updates the price by name, the event says nothing about the others.
  const isUnexplained = steps.every(
    (each) => each.intent === 'prepare' || (each.intent === null && !feeds(each)),
  );
  return step && onlyPrices && isUnexplained && !spends
    ? found('update price', step, `, which emits ${names[0]}`)
    : undefined;
}
