import { DAY, HOUR, MINUTE, SITTING_MS } from '@shadowright/core';

const SECOND = 1000;

/** The sealed branches: the longest wait that each covers, and a wait that stands for it, in log time. */
export const WAITS = [
  { withinMs: 10 * SECOND, typical: logTime(3 * SECOND) },
  { withinMs: 90 * SECOND, typical: logTime(40 * SECOND) },
  { withinMs: 15 * MINUTE, typical: logTime(4 * MINUTE) },
  { withinMs: SITTING_MS, typical: logTime(45 * MINUTE) },
  { withinMs: 16 * HOUR, typical: logTime(8 * HOUR) },
  { withinMs: 2.5 * DAY, typical: logTime(28 * HOUR) },
  { withinMs: 12 * DAY, typical: logTime(5 * DAY) },
  { withinMs: null, typical: logTime(30 * DAY) },
] as const;

const LIKENESS = Float64Array.from(WAITS, (_, distance) => [1, 0.35, 0.07][distance] ?? 0);

export function branchOf(waitedMs: number): number {
  return WAITS.findIndex(({ withinMs }) => withinMs === null || waitedMs <= withinMs);
}

export function isBreak(branch: number): boolean {
  return branch > branchOf(SITTING_MS);
}

/** How much a memory from one branch says about another. */
export function likeness(branch: number, other: number): number {
  return LIKENESS[Math.abs(branch - other)] ?? 0;
}

/** Time on a scale where 0 is at once and 1 is about five weeks. */
export function logTime(ms: number): number {
  return Math.log(1 + Math.max(0, ms) / SECOND) / 15;
}
