import { amountOf, type CoinAmount, shortId } from '@shadowright/core';
import { FRAMEWORK, nameOfType } from '../move-types.ts';
import { snakeCase } from '../protocols/vocabulary.ts';
import { unusualCommand } from '../read/program.ts';
import { isDust, mainCoin } from './balances.ts';
import type { Evidence, Step } from './evidence.ts';
import { FEE_SHARE } from './fees.ts';
import { describeStep, type Finding, found, outerStep } from './finding.ts';

/** Objects that stand for funds or rights, and so are no collectibles. */
const STANDS_FOR_FUNDS = /Position|Receipt|Obligation|Stake|Account|Vault|Ticket|Key$|Cap$|^Token$|^$/;
const PAYS_FOR_SOMETHING =
  /::(\w+_)?(pay|buy|purchase|mint|register|create|subscribe|donate|vote|upgrade|check_?in)/;
const SENDS = /::(\w+_)?(send|transfer)(_|$)/;

export function isCollectible(type: string): boolean {
  const { name } = nameOfType(type);
  return !STANDS_FOR_FUNDS.test(name);
}

/** Coins that went to other addresses. Of several recipients, the target is the one paid most. */
export function byPayment({ footprint: { paid, objectsOut } }: Evidence): Finding | undefined {
  const coin = mainCoin(paid)?.coin;
  const [first, ...others] = paid.filter((payment) => payment.coin === coin);
  if (!first || (isDust(first) && objectsOut.length > 0)) return undefined;
  const { to } = others.reduce((most, payment) => (payment.amount > most.amount ? payment : most), first);
  const count = new Set(paid.map((payment) => payment.to)).size;
  const reason = `sends coins to ${count === 1 ? shortId(to) : `${count} addresses`}`;
  return { category: 'transfer', verb: 'send', target: to, reason };
}

/** An object that went to another address. */
export function byGift({ footprint }: Evidence): Finding | undefined {
  const gift = footprint.objectsOut.find(({ to }) => to.startsWith('0x'));
  if (!gift) return undefined;
  const reason = `sends ${nameOfType(gift.type).name || 'an object'} to ${shortId(gift.to)}`;
  return isCollectible(gift.type)
    ? { category: 'nft', verb: 'send', target: gift.to, reason }
    : { category: 'transfer', verb: 'send object', target: gift.to, reason };
}

export function byCommand({ program }: Evidence): Finding | undefined {
  const verb = program.commands.map(unusualCommand).find((name) => name !== undefined);
  return verb && { category: 'other', verb, target: FRAMEWORK, reason: `has the command "${verb}"` };
}

/** A call that only passes the wallet's coins on, all of them, is a transfer by other means. */
export function byForwarding(evidence: Evidence): Finding | undefined {
  const { spent, paid } = evidence.footprint;
  if (!evidence.spends || evidence.receives || evidence.gainedObjects.length > 0) return undefined;
  const forwarded = spent.every(
    ({ coin, amount }) =>
      paid.reduce((sum, each) => (each.coin === coin ? sum + each.amount : sum), 0n) === amount,
  );
  const step = outerStep(evidence.steps);
  return forwarded && step && !PAYS_FOR_SOMETHING.test(snakeCase(step.name))
    ? byPayment(evidence)
    : undefined;
}

/** A call that says that it sends coins is a transfer even if it keeps a small share of them. */
export function bySendingCall(evidence: Evidence): Finding | undefined {
  const { steps, receives, gainedObjects, footprint } = evidence;
  const sends = ({ name, intent }: Step): boolean => intent === null && SENDS.test(snakeCase(name));
  if (steps.length === 0 || !steps.every(sends) || receives || gainedObjects.length > 0) return undefined;
  const arrives = ({ coin, amount }: CoinAmount): boolean =>
    Number(amountOf(footprint.paid, coin)) >= Number(amount) * (1 - FEE_SHARE);
  return evidence.spends && footprint.spent.every(arrives) ? byPayment(evidence) : undefined;
}

/** A collectible came to the wallet, and no coin did. */
export function byCollectible({ steps, gainedObjects, spends, receives }: Evidence): Finding | undefined {
  const step = outerStep(steps);
  const type = gainedObjects.find(isCollectible);
  if (!step || !type || receives) return undefined;
  const { name } = nameOfType(type);
  const callName = snakeCase(step.name);
  const buys = /::\w*(buy|purchase)/.test(callName);
  const isNft = /nft/i.test(name) || /::\w*mint/.test(callName) || (spends && (buys || step.intent === null));
  return isNft ? found(buys ? 'buy' : 'mint', step, `, and the wallet gets a ${name}`) : undefined;
}

/** What a kiosk holds is owned by the kiosk, so a collectible can come or go without ever being the wallet's. */
export function byKiosk(evidence: Evidence): Finding | undefined {
  if (!evidence.changesKiosk) return undefined;
  const gift = byGift(evidence);
  if (gift?.category === 'nft') return gift;
  const step = evidence.steps.find(({ name }) => /::(\w+_)?(mint|buy|purchase)/.test(snakeCase(name)));
  return step && found(/mint/i.test(step.call.function) ? 'mint' : 'buy', step, ', and a kiosk changes');
}

/** The fallback for a call that neither its name nor its events explain. */
export function byBalances({ steps, spends, receives, footprint }: Evidence): Finding | undefined {
  const step = outerStep(steps);
  if (!step) return undefined;
  const name = snakeCase(step.name);
  if (spends && receives) return found('swap', step, '; one coin goes out and another comes in');
  if (receives)
    return found(footprint.objectsOut.length > 0 ? 'withdraw' : 'claim', step, '; coins only come in');
  if (spends && !PAYS_FOR_SOMETHING.test(name) && step.intent === null)
    return found('deposit', step, '; coins only go out');
  const words = snakeCase(step.call.function)
    .replace(/_?v\d+$/, '')
    .replaceAll('_', ' ')
    .trim();
  return {
    category: 'other',
    verb: step.intent === 'update price' ? step.intent : words || 'call',
    target: step.target,
    reason: describeStep(step, spends ? ', and pays for it' : '; no coins move'),
  };
}
