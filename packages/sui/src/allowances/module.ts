import { FRAMEWORK } from '../move-types.ts';
import type { MoveCall } from '../read/program.ts';

export const ALLOWANCE = `${FRAMEWORK}::allowance`;
export const ALLOWANCE_CAP = `${ALLOWANCE}::AllowanceCap`;

const NAME_PREFIX = 'Shadowright chore ';
const FUNDS_PREFIX = `${FRAMEWORK}::balance::Balance<`;

/** The name on chain. Wallets show it to the owner, and it tells Shadowright's allowances from any others. */
export function nameFor(chore: string): string {
  return NAME_PREFIX + chore;
}

export function choreIn(name: string): string | undefined {
  const chore = name.startsWith(NAME_PREFIX) ? name.slice(NAME_PREFIX.length) : '';
  return /^[\w-]+$/.test(chore) ? chore : undefined;
}

/** The type argument of an allowance of this coin. */
export function fundsType(coin: string): string {
  return `${FUNDS_PREFIX}${coin}>`;
}

export function coinOfFunds(type: string | undefined): string | undefined {
  return type?.startsWith(FUNDS_PREFIX) ? type.slice(FUNDS_PREFIX.length, -1) : undefined;
}

/** @example isCall(call, `${ALLOWANCE}::revoke`) */
export function isCall(call: MoveCall | undefined, target: string): call is MoveCall {
  return call !== undefined && `${call.package}::${call.module}::${call.function}` === target;
}
