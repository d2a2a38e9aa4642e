import type { Choice, Family } from './choice.ts';
import { SPAN, shareOf } from './frequency.ts';
import type { Profile } from './profile.ts';
import { type Situation, TURN } from './situation.ts';
import { logTime } from './waits.ts';

// No feature names a chain, a coin or an address. Each is about 1 in size and bounded, so that a history far
// longer than any in the fit stays within what the network knows. Any change here needs a new fit.

const LOG_COUNTS = Float64Array.from({ length: 500 }, (_, count) => Math.log(1 + count) / 3);

function logCount(count: number): number {
  return LOG_COUNTS[Math.min(count | 0, LOG_COUNTS.length - 1)] ?? 0;
}

function flag(isTrue: boolean): number {
  return isTrue ? 1 : 0;
}

/** What kind of wallet this is, and where it stands. */
export function walletFeatures(profile: Profile, situation: Situation): number[] {
  const { all, repeats, returns, novelties } = profile;
  const { last, before, run, turns } = situation;
  const { category } = last.action;
  return [
    logCount(profile.decisions),
    logCount(all[SPAN.days] ?? 0),
    logCount(all[SPAN.weeks] ?? 0),
    shareOf(repeats, all, SPAN.now),
    shareOf(repeats, all, SPAN.lately),
    shareOf(repeats, all, SPAN.usually),
    -Math.log(1 - shareOf(repeats, all, SPAN.ever)) / 3,
    shareOf(returns, all, SPAN.lately),
    shareOf(returns, all, SPAN.usually),
    shareOf(novelties, all, SPAN.now),
    shareOf(novelties, all, SPAN.lately),
    shareOf(novelties, all, SPAN.usually),
    shareOf(novelties, all, SPAN.ever),
    logCount(run),
    1 / run,
    logCount(last.lastRun),
    flag(run === last.lastRun),
    flag(run >= last.longestRun),
    logCount(last.count),
    1 / Math.max(1, last.count),
    last.repeats / (last.count + 1),
    Math.min(logTime(situation.waitedMs), 1.3),
    1 / situation.stepOfBurst,
    flag((turns & 3) === TURN.back),
    flag(((turns >> 2) & 3) === TURN.new),
    flag(((turns >> 2) & 3) === TURN.repeat),
    flag(last.target === before?.target),
    flag(last.coin === before?.coin),
    flag(last.target.id === last.id),
    flag(last.coin.id === last.id),
    flag(!last.amount.isKnown),
    flag(last.amount.isRound),
    flag(last.amount.isSame),
    last.amount.change,
    Math.abs(last.amount.change),
    last.amount.againstCoin,
    flag(category === 'transfer'),
    flag(category === 'swap'),
    flag(category === 'stake'),
    flag(category === 'claim'),
    flag(category === 'nft'),
    flag(category === 'defi'),
  ];
}

/** One candidate's record, and how it stands to the last action. */
export function choiceFeatures(choice: Choice, { all, decisions }: Profile, situation: Situation): number[] {
  const { last } = situation;
  const { action, frequency, count, amount } = choice;
  const isOther = choice !== last;
  const { latest, stays, rotates } = choice.category;
  const isInTurn = latest !== choice && latest?.nextOfKind === choice.id;
  const kin = (family: Family): number =>
    family.members === 1 ? 0 : (family.lately - (frequency[SPAN.lately] ?? 0)) / (all[SPAN.lately] ?? 1);
  return [
    flag(!isOther),
    flag(choice === situation.before),
    flag(choice === situation.opener),
    flag(isOther && choice.lastBurst === situation.burst),
    logCount(choice.rank),
    logCount(Math.min(situation.burst - choice.lastBurst, 100)),
    Math.min(logTime(situation.at - choice.lastAt), 1.3),
    logCount(count - 1),
    logCount(choice.bursts - 1),
    logCount(count - choice.repeats - 1),
    count / (decisions - choice.since + 2),
    choice.repeats / (count + 1),
    5 * choice.gapSpread,
    shareOf(frequency, all, SPAN.now),
    shareOf(frequency, all, SPAN.lately),
    Math.sqrt(shareOf(frequency, all, SPAN.usually)),
    shareOf(frequency, all, SPAN.days),
    Math.sqrt(shareOf(frequency, all, SPAN.weeks)),
    flag(latest === choice),
    latest === choice ? 2 * (stays - rotates) : 0,
    flag(isInTurn),
    isInTurn ? 2 * rotates : 0,
    kin(choice.target),
    kin(choice.coin),
    kin(choice.category),
    logCount(choice.target.members - 1),
    logCount(choice.rank) - logCount(choice.target.rank),
    logCount(choice.coin.rank),
    flag(choice.target.id !== choice.id),
    flag(choice.coin.id === choice.id),
    flag(isOther && choice.target === last.target),
    flag(isOther && choice.coin === last.coin),
    flag(isOther && choice.category === last.category),
    flag(action.coin !== null && situation.received.includes(action.coin)),
    flag(!amount.isKnown),
    flag(amount.isRound),
    flag(amount.isSame),
    amount.againstCoin,
    flag(action.category === 'transfer'),
    flag(action.category === 'swap'),
    flag(action.category === 'stake'),
    flag(action.category === 'claim'),
    flag(action.category === 'nft'),
    flag(action.category === 'defi'),
  ];
}
