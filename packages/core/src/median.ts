import { DAY } from './primitives.ts';

/** Of two middle values, the greater. A typed array sorts without a comparator, which makes the chore fold quicker. */
export function median(values: readonly number[]): number | undefined {
  return new Float64Array(values).sort()[values.length >> 1];
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** How far the values lie from their mean, on average. */
export function spread(values: readonly number[]): number {
  const middle = mean(values);
  return mean(values.map((value) => Math.abs(value - middle)));
}

/** Taken round the clock, so that 23:00 and 01:00 give midnight. */
export function meanTimeOfDay(times: readonly number[]): number {
  const angles = times.map((time) => ((time % DAY) / DAY) * 2 * Math.PI);
  const angle = Math.atan2(mean(angles.map(Math.sin)), mean(angles.map(Math.cos)));
  return (Math.round((angle / (2 * Math.PI)) * DAY) + DAY) % DAY;
}
