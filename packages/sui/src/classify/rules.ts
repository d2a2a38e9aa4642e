import type { Intent } from '../protocols/intents.ts';
import { byAuction } from './by-auction.ts';
import { byCall, byEvent, bySwap } from './by-calls.ts';
import { byKioskGift } from './by-kiosk-gift.ts';
import {
  byBalances,
  byCollectible,
  byCommand,
  byForwarding,
  byGift,
  byKiosk,
  byPayment,
  bySendingCall,
} from './by-movement.ts';
import { byPriceFeed } from './by-price-feed.ts';
import { bySale } from './by-sale.ts';
import type { Evidence } from './evidence.ts';
import type { Rule } from './finding.ts';

function when(holds: (evidence: Evidence) => boolean, rule: Rule): Rule {
  return (evidence) => (holds(evidence) ? rule(evidence) : undefined);
}

const callsNothing = ({ steps }: Evidence): boolean => steps.length === 0;
const spendsNothing = ({ spends }: Evidence): boolean => !spends;
const onlySpends = ({ spends, receives }: Evidence): boolean => spends && !receives;
const calls = ({ steps }: Evidence, wanted: Intent): boolean => steps.some(({ intent }) => intent === wanted);
const callsSwap = (evidence: Evidence): boolean => calls(evidence, 'swap');
const exchanges = (evidence: Evidence): boolean =>
  evidence.spends && evidence.receives && callsSwap(evidence);

const touchesLoan = ({ steps }: Evidence): boolean =>
  steps.some(({ protocol, intent }) => protocol && (intent === 'borrow' || intent === 'repay'));

/** A position is unstaked to be changed and then staked again, and rewards are staked as they come. */
const stakesInPassing = (evidence: Evidence): boolean =>
  calls(evidence, 'stake') && (calls(evidence, 'unstake') || (evidence.receives && !evidence.spends));

/** Bots take funds out of their own contract, swap them and put them back. The swap is the point of that. */
const lends = (evidence: Evidence): boolean =>
  !bySwap(evidence) || onlySpends(evidence) || touchesLoan(evidence);

/**
 * The rules of version 0.1, which named the decisions that it stored. The first rule that finds something decides.
 * Calls come before events because events nest: a route through a staking pool emits staking events, and closing a
 * position collects its fees.
 */
export const FIRST_RULES: Rule[] = [
  byCommand,
  when(callsNothing, byPayment),
  when(callsNothing, byGift),

  byCall('bridge', 'add liquidity', 'remove liquidity', 'place order'),
  when(exchanges, bySwap),
  byCall('buy', 'sell', 'list', 'delist', 'bid', 'register', 'renew', 'mint'),
  when(touchesLoan, byCall('liquidate', 'borrow', 'repay')),
  when(stakesInPassing, byCall('borrow', 'repay', 'withdraw', 'claim')),
  byCall('stake', 'unstake'),
  byCollectible,
  when(lends, byCall('liquidate', 'borrow', 'repay')),
  when((evidence) => !callsSwap(evidence), byCall('cancel order')),
  when(lends, byCall('withdraw')),
  // Rewards are often redeemed, swapped or put back in as they are claimed.
  when(spendsNothing, byCall('claim')),
  when(lends, byCall('deposit', 'redeem')),
  byCall('claim', 'store', 'configure'),

  when((evidence) => !callsSwap(evidence), byEvent('add liquidity', 'remove liquidity', 'place order')),
  bySwap,
  byKiosk,
  byCall('move', 'play', 'burn'),
  byEvent('cancel order', 'buy', 'list', 'delist', 'stake', 'unstake', 'liquidate', 'borrow', 'repay'),
  byEvent('withdraw', 'deposit', 'trade', 'claim'),

  byForwarding,
  byBalances,
];

/** A better reading is a new rule ahead of the old ones, so that what they called a transaction can still be told. */
export const RULES: Rule[] = [
  byCommand,
  byAuction,
  byKioskGift,
  bySale,
  byPriceFeed,
  bySendingCall,
  ...FIRST_RULES,
];
