import { nameOfType } from '../move-types.ts';
import { type Intent, lookUp, type Vocabulary } from '../protocols/intents.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import { isCollectible } from './by-movement.ts';
import type { Evidence } from './evidence.ts';
import { type Finding, found, outerStep } from './finding.ts';

/** Lenders auction off collateral, and that is no trade in collectibles. */
const OF_COLLATERAL = /liquidat|collateral|debt/;

/** The steps of an auction, by a function's or an event's name. `settle` is told apart by what moves. */
const STEPS: Vocabulary = {
  delist: /cancel|refund|reclaim|(withdraw|retract|revoke)_bid|bid_withdrawn/,
  settle:
    /(^|_)(settl|finali[sz]|finish|end(ed)?(_|$)|clos|complet|conclud|resolv|claim|collect|withdraw|redeem|accept|won)/,
  buy: /buy|purchas/,
  bid: /bid|offer/,
  list: /(^|_)(creat|start|open|new|list|begin|launch)/,
};

export function byAuction(evidence: Evidence): Finding | undefined {
  const { steps, events, spends, receives } = evidence;
  if (spends && receives) return undefined;
  const outer = outerStep(steps);
  const named = [
    ...steps.map((step) => ({ step, name: snakeCase(step.name), detail: '' })),
    // An event speaks only for a call whose own name says nothing.
    ...(outer?.intent === null ? events : []).map(({ type }) => {
      const { module, name } = nameOfType(type);
      return { step: outer, name: snakeCase(`${module}::${name}`), detail: `, which emits ${name}` };
    }),
  ];
  for (const { step, name, detail } of named) {
    if (!step || !name.includes('auction') || OF_COLLATERAL.test(name)) continue;
    const intent = lookUp(STEPS, name.split('::')[1] ?? '');
    if (intent) return found(intent === 'settle' ? outcomeOf(evidence) : intent, step, detail);
  }
  return undefined;
}

function outcomeOf({ gainedObjects, receives }: Evidence): Intent {
  if (gainedObjects.some(isCollectible)) return 'buy';
  return receives ? 'sell' : 'settle';
}
