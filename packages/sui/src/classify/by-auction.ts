import { memoize } from '../memoize.ts';
import { isSystemPackage, nameOfType } from '../move-types.ts';
import { type Intent, lookUp, type Vocabulary } from '../protocols/intents.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import { isCollectible } from './by-movement.ts';
import type { Evidence, Step } from './evidence.ts';
import { type Finding, found, outerStep } from './finding.ts';

const AUCTION = /auction/i;
/** Lenders auction off collateral, and that is no trade in collectibles. */
const OF_COLLATERAL = /liquidat|collateral|debt/;
const ADMINISTERS = /^(set|update|migrate|pause|unpause)_(?!bid$)|(^|_)(admin|config|house|whitelist)(_|$)/;
/** What comes in under such a name is no price of an item. */
const OTHER_INCOME = /reward|token|fee/;
/** What an auction's calls are taken for where their names do not say "auction". */
const MISTAKEN_FOR: (Intent | null)[] = [null, 'claim', 'withdraw', 'deposit', 'redeem'];

/** The steps of an auction, by a function's or an event's name. `settle` is told apart by what moves. */
const STEPS: Vocabulary = {
  delist:
    /cancel|refund|reclaim|delist|unlist|unsold|abort|remove_|(withdraw|retract|revoke)_bid|bid_withdrawn/,
  settle:
    /(^|_)(settl|finali[sz]|finish|end(ed)?(_|$)|stop|clos|complet|conclud|resolv|claim|collect|withdraw|redeem|accept|won)/,
  buy: /buy|purchas/,
  bid: /bid|offer/,
  list: /(^|_)(creat|start|open|new|list|begin|launch|init)/,
};

const isOfAuction = memoize((type): boolean => AUCTION.test(nameOfType(type).module + nameOfType(type).name));

/** A step of an auction, by its name or else by what moves. */
export function byAuction(evidence: Evidence): Finding | undefined {
  const { spends, receives } = evidence;
  if (spends && receives) return undefined;
  const clues = cluesOf(evidence).map((clue) => ({ ...clue, word: clue.name.split('::')[1] ?? '' }));
  const isOtherBusiness = ({ name, word }: (typeof clues)[number]): boolean =>
    OF_COLLATERAL.test(name) || ADMINISTERS.test(word) || (receives && OTHER_INCOME.test(word));
  const [first] = clues;
  if (!first || isOtherBusiness(first)) return undefined;
  for (const { step, word, detail } of clues) {
    // Whoever pays for a refund has outbid someone.
    const intent = spends && word.includes('refund') ? 'bid' : lookUp(STEPS, word);
    if (intent) return found(intent === 'settle' ? outcomeOf(evidence) : intent, step, detail);
  }
  const intent = movementOf(evidence);
  return intent && found(intent, first.step, first.detail);
}

/** The calls and events that speak of an auction, each with the call to name as the target. */
function cluesOf({
  steps,
  events,
  changedObjects,
}: Evidence): { step: Step; name: string; detail: string }[] {
  const outer = outerStep(steps.filter(({ target }) => !isSystemPackage(target)));
  const isUnexplained = outer && !outer.protocol && MISTAKEN_FOR.includes(outer.intent);
  const changesAuction =
    isUnexplained && changedObjects.some(({ objectType = '' }) => isOfAuction(objectType));
  const calls = steps
    .filter((step) => AUCTION.test(step.name) || (changesAuction && step === outer))
    .map((step) => ({ step, name: snakeCase(step.name), detail: '' }));
  if (!outer || (calls.length === 0 && !isUnexplained)) return calls;
  const emitted = events
    .filter(({ type }) => isOfAuction(type))
    .map(({ type }) => nameOfType(type))
    .map(({ module, name }) => ({
      step: calls[0]?.step ?? outer,
      name: snakeCase(`${module}::${name}`),
      detail: `, which emits ${name}`,
    }));
  return [...calls, ...emitted];
}

function outcomeOf({ gainedObjects, receives, changesKiosk, footprint }: Evidence): Intent {
  if (gainedObjects.some(isCollectible)) return 'buy';
  if (receives) return 'sell';
  const paysOut = footprint.paid.length + footprint.objectsOut.length > 0;
  return changesKiosk && !paysOut ? 'buy' : 'settle';
}

function movementOf(evidence: Evidence): Intent | undefined {
  const { footprint, gainedObjects, spends, receives } = evidence;
  const items = footprint.objectsOut.filter(({ type }) => isCollectible(type));
  if (items.some(({ to }) => to === 'wrapped')) return 'list';
  if (spends) return 'bid';
  return receives || items.length > 0 || gainedObjects.some(isCollectible) ? outcomeOf(evidence) : undefined;
}
