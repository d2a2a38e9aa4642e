import { memoize } from '../memoize.ts';
import { nameOfType } from '../move-types.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import type { Evidence, Step } from './evidence.ts';
import { isFlatFee } from './fees.ts';
import { type Finding, found, outerStep } from './finding.ts';

const ORACLE_MODULE = /oracle|price|^feeds?$|(data|value)_feed|pyth|stork|supra|switchboard|^aggregator(_|$)/;
const WRITES =
  /(^|_)(feed|submit|post|report|publish|write|save|relay|put|send|sync|upload|upsert|update|push|transmit|record|store|refresh|poke|process)(_|$)|^set$|^add_(price|result|value|data)(_data)?$|proof/;
const NAMES_PRICE = /(^|_)(prices?|price_feeds?)(_|$)/;
const MANAGES_FEED =
  /^(create|new|init|register|remove|delete|pause|get)(_|$)|admin|owner|config|fees?(_|$)|feeder|message|version|threshold/;
/** Calls that only make a value for another call. */
const BUILDS_VALUE = /::(new|from|create)(_|$)/;
const PRICE_EVENT =
  /(price|oracle|feed|answer)s?_(feeds?_)?(updat|fed|posted|submitted|reported|changed|set)|(updated?|new)_(oracle_)?price|^price_(feed|event)/;

const feedsPrice = memoize((name): boolean => {
  const [module = '', action = ''] = snakeCase(name).split('::');
  if (/^aggregator_(submit|save)_result/.test(module)) return true;
  return (
    (ORACLE_MODULE.test(module) || NAMES_PRICE.test(action)) &&
    WRITES.test(action) &&
    !MANAGES_FEED.test(action)
  );
});

/** An oracle's own transaction, which does nothing but put prices on chain. It may pay a fee for that, or earn one. */
export function byPriceFeed(evidence: Evidence): Finding | undefined {
  const { steps, events, footprint, spends, receives, gainedObjects } = evidence;
  const movesMore = ![...footprint.paid, ...footprint.received].every(isFlatFee);
  if ((spends && receives) || movesMore || gainedObjects.length > 0) return undefined;
  const feeds = ({ name, intent }: Step): boolean =>
    intent === 'update price' || ((intent ?? 'prepare') === 'prepare' && feedsPrice(name));
  const prepares = ({ name, intent }: Step): boolean =>
    intent === 'prepare' || (intent === null && BUILDS_VALUE.test(name));
  const feed = outerStep(steps.filter(feeds));
  if (feed)
    return steps.every((step) => feeds(step) || prepares(step)) ? found('update price', feed) : undefined;

  // An event says nothing about a call with a purpose of its own, or about where coins go.
  const step = outerStep(steps);
  const isUnexplained = steps.every(({ intent }) => (intent ?? 'prepare') === 'prepare');
  const names = events.map(({ type }) => nameOfType(type).name);
  const onlyPrices = names.length > 0 && names.every((name) => PRICE_EVENT.test(snakeCase(name)));
  return step && onlyPrices && isUnexplained && !receives && footprint.spent.every(isFlatFee)
    ? found('update price', step, `, which emits ${names[0]}`)
    : undefined;
}
