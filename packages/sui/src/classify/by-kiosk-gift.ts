import { shortId } from '@shadowright/core';
import { FRAMEWORK, nameOfType } from '../move-types.ts';
import { intentOfEvent, snakeCase } from '../protocols/vocabulary.ts';
import { isCollectible } from './by-movement.ts';
import type { Evidence, Step } from './evidence.ts';
import { isFlatFee } from './fees.ts';
import { type Finding, found, outerStep } from './finding.ts';

const CONTROLS_ITEM = /^(KioskOwnerCap|PersonalKioskCap|PurchaseCap)$/;
const TRANSFERS = /::(\w+_)?(transfer(?!_(policy|request))|send|gift|give)(_|$)/;

/**
 * An item that is locked in a kiosk can leave it only by a sale. To give it away, its owner lists it, buys it back,
 * and locks it in a new kiosk for the recipient; or a marketplace's call does that, given the recipient.
 */
export function byKioskGift(evidence: Evidence): Finding | undefined {
  const { steps, footprint, changesKiosk, receives } = evidence;
  const callsKiosk = steps.some(({ target, name }) => target === FRAMEWORK && name.startsWith('kiosk::'));
  if (!changesKiosk && !callsKiosk) return undefined;
  const buysBack = buyingBack(evidence);
  const trades = steps.some(
    ({ name, intent }) => intent === 'buy' || intent === 'sell' || /mint/i.test(name),
  );
  const isFree = !evidence.spends && steps.every(({ target }) => target === FRAMEWORK);
  if ((receives || (trades && !isFree)) && !buysBack) return undefined;

  const transfers = steps.find(
    ({ target, name, intent }) =>
      target !== FRAMEWORK && (intent ?? 'move') === 'move' && TRANSFERS.test(snakeCase(name)),
  );
  const moves = buysBack ?? transfers;
  const given = footprint.objectsOut.filter(({ to }) => to.startsWith('0x'));
  const item = given.find(({ type }) => CONTROLS_ITEM.test(nameOfType(type).name) || isCollectible(type));
  const recipient = moves ? ((item ?? given[0])?.to ?? namedRecipient(evidence)) : callsKiosk && item?.to;
  if (recipient) {
    const reason = `sends an item from a kiosk to ${shortId(recipient)}`;
    return { category: 'nft', verb: 'send', target: recipient, reason };
  }
  return moves && footprint.spent.every(isFlatFee)
    ? found('move', moves, ', and nothing is sold')
    : undefined;
}

/** The call that buys an item after the wallet listed it. The other way round, the item is bought to be sold on. */
function buyingBack({ steps, events }: Evidence): Step | undefined {
  const listedAt = steps.findIndex(({ target, intent }) => target === FRAMEWORK && intent === 'list');
  if (listedAt >= 0)
    return steps.slice(listedAt).find(({ target, intent }) => target === FRAMEWORK && intent === 'buy');
  const reported = events.map(({ type }) => intentOfEvent(type));
  const outer = outerStep(steps);
  const listsThenBuys = reported.includes('list') && reported.indexOf('list') < reported.indexOf('buy');
  // A marketplace that lists for its sellers reports the same for a real sale.
  return listsThenBuys && outer?.intent === null && !/buy|purchase|accept/i.test(outer.name)
    ? outer
    : undefined;
}

/** The item's id has the shape of an address too. */
function namedRecipient({ footprint, changedObjects }: Evidence): string | undefined {
  const named = footprint.namedAddresses.filter((address) =>
    changedObjects.every(({ objectId }) => objectId !== address),
  );
  return named.length === 1 ? named[0] : undefined;
}
