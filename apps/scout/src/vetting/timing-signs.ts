import { DAY, describeDuration, HOUR, MINUTE, median } from '@shadowright/core';
import { gapsOf, percent, quietestNight, shareOf, spanOf } from './history.ts';

/** Gives the evidence that a wallet is automated, or null. These need only the times of its transactions. */
type TimingSign = (times: readonly number[]) => string | null;

/** A hundred are asked for, since a person can sign fifty in one eager hour. */
const volume: TimingSign = (times) => {
  const span = spanOf(times);
  if (times.length < 100 || span > (times.length / 1000) * DAY) return null;
  const perDay = Math.round((times.length * DAY) / Math.max(span, MINUTE)).toLocaleString('en');
  return `Sent ${times.length} transactions in ${describeDuration(span)}, a pace of ${perDay} a day.`;
};

const bursts: TimingSign = (times) => {
  const share = shareOf(gapsOf(times), (gap) => gap <= 2000);
  if (times.length < 40 || share < 0.7) return null;
  return `Signs faster than a person: ${percent(share)} of ${times.length} transactions came within 2 seconds of the one before.`;
};

/** One tick may send several transactions, so those that follow closely are also tried as one. */
const timer: TimingSign = (times) => {
  if (spanOf(times) < 2 * HOUR) return null;
  for (const tickLength of [0, MINUTE, 10 * MINUTE]) {
    const gaps = gapsOf(times.filter((at, index) => at - (times[index - 1] ?? -Infinity) > tickLength));
    const period = median(gaps) ?? 0;
    // The cap spares a person who acts each morning: an hour either way is only 4% of a day.
    const slack = Math.min(period / 10, 15 * MINUTE);
    const onTime = gaps.filter((gap) => Math.abs(gap - period) <= slack).length;
    if (gaps.length >= 15 && onTime >= 0.8 * gaps.length) {
      return `Runs on a timer: ${onTime} of ${gaps.length} waits were ${describeDuration(period)}, give or take ${describeDuration(Math.max(slack, 1000))}.`;
    }
  }
  return null;
};

const noSleep: TimingSign = (times) => {
  let wokeAt = 0;
  let longest = 0;
  for (const [index, at] of times.entries()) {
    if (at - (times[index - 1] ?? -Infinity) >= 4 * HOUR) wokeAt = at;
    longest = Math.max(longest, at - wokeAt);
  }
  if (longest >= 30 * HOUR) {
    return `Does not sleep: it went ${describeDuration(longest)} without a break of 4 hours.`;
  }
  const { activeHours, share } = quietestNight(times);
  if (activeHours < 100 || share < 0.18) return null;
  return `Does not sleep: the quietest 6 hours of its day still hold ${percent(share)} of its ${activeHours} active hours.`;
};

const TIMING_SIGNS = [volume, bursts, timer, noSleep];

export function timingEvidence(times: readonly number[]): string[] {
  return TIMING_SIGNS.flatMap((sign) => sign(times) ?? []);
}
