import type { Category } from '@shadowright/core';

/** Each category's name, and how it ends the sentence "The agent may …". */
export const CATEGORY_WORDS: Record<Category, { name: string; activity: string }> = {
  swap: { name: 'Swap', activity: 'swap coins' },
  transfer: { name: 'Transfer', activity: 'send coins' },
  stake: { name: 'Stake', activity: 'manage stakes' },
  claim: { name: 'Claim', activity: 'claim rewards' },
  nft: { name: 'NFT', activity: 'handle NFTs' },
  defi: { name: 'DeFi', activity: 'manage DeFi positions' },
  other: { name: 'Other', activity: 'call other contracts' },
};
