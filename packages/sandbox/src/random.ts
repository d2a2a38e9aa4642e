import { hash } from 'node:crypto';
import { toBase58 } from '@mysten/sui/utils';

type Label = readonly (string | number)[];

function bytesOf(label: Label): Buffer {
  return hash('sha256', `shadowright sandbox/${label.join('/')}`, 'buffer');
}

/** A number in [0, 1) that depends on the label alone, so that the order of asking changes nothing. */
export function chance(...label: Label): number {
  return bytesOf(label).readUIntBE(0, 6) / 2 ** 48;
}

export function between(low: number, high: number, ...label: Label): number {
  return low + (high - low) * chance(...label);
}

export function oneOf<T>(choices: readonly T[], ...label: Label): T {
  return choices[Math.floor(chance(...label) * choices.length)] as T;
}

export function madeUpAddress(...label: Label): string {
  return `0x${bytesOf(label).toString('hex')}`;
}

export function madeUpDigest(...label: Label): string {
  return toBase58(bytesOf(label));
}
