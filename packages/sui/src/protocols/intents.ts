import type { Category } from '@shadowright/core';

/**
 * What a call can be for. Each name is also the verb of the action.
 * Where one transaction shows several of the same kind, the earlier one here is the point of it.
 */
export const INTENTS = {
  bridge: 'other',
  'add liquidity': 'defi',
  'remove liquidity': 'defi',
  'place order': 'defi',
  swap: 'swap',
  'cancel order': 'defi',
  buy: 'nft',
  sell: 'nft',
  list: 'nft',
  delist: 'nft',
  bid: 'nft',
  settle: 'nft',
  register: 'nft',
  renew: 'nft',
  mint: 'nft',
  stake: 'stake',
  unstake: 'stake',
  liquidate: 'defi',
  borrow: 'defi',
  repay: 'defi',
  withdraw: 'defi',
  deposit: 'defi',
  redeem: 'defi',
  trade: 'defi',
  claim: 'claim',
  move: 'nft',
  store: 'other',
  configure: 'other',
  play: 'other',
  burn: 'other',
  'update price': 'other',
  /** A step on the way to something else, such as a proof or a flash loan. */
  prepare: 'other',
} as const satisfies Record<string, Category>;

export type Intent = keyof typeof INTENTS;

/** Patterns by intent. The first that matches wins. */
export type Vocabulary = Partial<Record<Intent, RegExp>>;

export function lookUp(vocabulary: Vocabulary, text: string): Intent | undefined {
  return (Object.keys(vocabulary) as Intent[]).find((intent) => vocabulary[intent]?.test(text));
}
