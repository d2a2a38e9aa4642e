import type { Action } from '@shadowright/core';
import { KIOSK } from '../move-types.ts';
import { APP, activityOf, type Example, id, POOL } from './example.ts';

type Moves = NonNullable<Example['moves']>;
type Changed = NonNullable<Example['objects']>[number];

export const MEME = `${id('f9')}::meme::MEME`;
export const ITEM = id('7');
/** Of a dollar coin. */
export const CENT = 10_000n;
export const kiosk: Changed = { id: POOL, type: KIOSK, from: 'SHARED', to: 'SHARED' };

export function pays(amount: bigint, coin: string, to: string): Moves {
  return [
    [-amount, coin],
    [amount, coin, to],
  ];
}

/** A collectible. Where it goes to nobody, it is wrapped. */
export function pet(from: Changed['from'], to: Changed['to']): Changed {
  return { id: ITEM, type: `${APP}::pets::Pet`, from, to, wrapped: true };
}

export function read(example: Partial<Example>): Action & { amount: bigint | null } {
  const { action, amount } = activityOf({ does: [], ...example });
  return { ...action, amount };
}
