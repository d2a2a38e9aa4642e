import { plainText } from '@shadowright/core';
import type { Options } from './settings.ts';

/** Prints lines for people, or one line of JSON. Text from the chain cannot steer the terminal. */
export function print({ json }: Options, value: object, ...lines: string[]): void {
  process.stdout.write(`${json ? JSON.stringify(value) : lines.map(plainText).join('\n')}\n`);
}
