import { shortId } from '@shadowright/core';
import { FRAMEWORK, nameOfType } from '../move-types.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import type { Evidence } from './evidence.ts';
import { type Finding, found } from './finding.ts';

const CONTROLS_ITEM = /^(KioskOwnerCap|PersonalKioskCap|PurchaseCap)$/;
const TRANSFERS = /::(\w+_)?(transfer(?!_(policy|request))|send|gift)(_|$)/;

/**
 * An item that is locked in a kiosk can leave it only by a sale. To give it away, its owner lists it, buys it back,
 * and locks it in a new kiosk for the recipient; or a marketplace's call does that, given the recipient.
 */
export function byKioskGift({
  steps,
  footprint,
  changedObjects,
  changesKiosk,
  receives,
}: Evidence): Finding | undefined {
  if (!changesKiosk || receives) return undefined;
  const kioskCall = (pattern: RegExp) =>
    steps.find(({ target, name }) => target === FRAMEWORK && pattern.test(name));
  const lists = kioskCall(/^kiosk::(list|place_and_list)/);
  const buysBack = lists && kioskCall(/^kiosk::purchase/);
  const trades = steps.some(({ intent }) => intent === 'buy' || intent === 'sell' || intent === 'mint');
  if (trades && !buysBack) return undefined;

  const transfers = steps.some(
    ({ target, name, intent }) =>
      target !== FRAMEWORK && (intent ?? 'move') === 'move' && TRANSFERS.test(snakeCase(name)),
  );
  const movesItem = lists || transfers || kioskCall(/^kiosk::(lock|place)$/);
  const given = footprint.objectsOut.filter(({ to }) => to.startsWith('0x'));
  // The item's id has the shape of an address too.
  const named = footprint.namedAddresses.filter((address) => !changedObjects.includes(address));
  const recipient =
    (movesItem && given.find(({ type }) => CONTROLS_ITEM.test(nameOfType(type).name))?.to) ||
    ((buysBack || transfers) && (given[0]?.to ?? onlyOf(named)));
  if (recipient) {
    const reason = `sends an item from a kiosk to ${shortId(recipient)}`;
    return { category: 'nft', verb: 'send', target: recipient, reason };
  }
  return buysBack && found('move', buysBack, ', for an item that the wallet itself listed');
}

function onlyOf(addresses: string[]): string | undefined {
  return addresses.length === 1 ? addresses[0] : undefined;
}
