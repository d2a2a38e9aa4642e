import type { Reason } from '@shadowright/client';
import { plainText } from '@shadowright/core';
import type { Options } from './settings.ts';

const AMOUNT_VARIES =
  'Its amount varies, and this agent cannot know it. Pay it yourself, or fix the amount in the board.';

/** A reason as it applies to this agent. */
export function explain({ code, message }: Reason): string {
  return code === 'amount-needed' ? AMOUNT_VARIES : message;
}

/** Prints lines for people, or one line of JSON. Text from the chain cannot steer the terminal. */
export function print({ json }: Options, value: object, ...lines: string[]): void {
  process.stdout.write(`${json ? JSON.stringify(value) : lines.map(plainText).join('\n')}\n`);
}
