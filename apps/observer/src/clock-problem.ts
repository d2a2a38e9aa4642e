import { describeDuration } from '@shadowright/core';
import type { Head } from './source/source.ts';

const TOLERANCE_MS = 5 * 60_000;

/** A checkpoint cannot come from the future, so one that seems to shows that our clock is behind. */
export function clockProblem(head: Head | undefined, now: number): Error | undefined {
  if (!head || head.at - now <= TOLERANCE_MS) return undefined;
  return new Error(
    `This machine's clock is ${describeDuration(head.at - now)} behind the chain. Set it right.`,
  );
}
