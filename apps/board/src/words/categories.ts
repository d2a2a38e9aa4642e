import type { Category } from '@shadowright/core';

/** Each category's name, and how it ends the sentence "The agent may …". */
export const CATEGORY_WORDS: Record<Category, { name: string; deed: string }> = {
  swap: { name: 'Swap', deed: 'swap coins' },
  transfer: { name: 'Transfer', deed: 'send coins' },
  stake: { name: 'Stake', deed: 'manage stakes' },
  claim: { name: 'Claim', deed: 'claim rewards' },
  nft: { name: 'NFT', deed: 'handle NFTs' },
  defi: { name: 'DeFi', deed: 'manage DeFi positions' },
  other: { name: 'Other', deed: 'call other contracts' },
};
