import { hash } from 'node:crypto';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { COINS, ONE_SUI, ONE_USDC, TYPES } from '../move/mainnet.ts';
import type { World } from './world.ts';

const SUI_AT_FIRST = 50_000n * ONE_SUI;
const USDC_AT_FIRST = 50_000n * ONE_USDC;

export interface SyntheticWallet {
  address: string;
  name: string;
}

/** Anyone can derive this key from the name. Never send real funds to its address. */
export function syntheticKeypair(name: string): Ed25519Keypair {
  return Ed25519Keypair.fromSecretKey(hash('sha256', `shadowright sandbox/key/${name}`, 'buffer'));
}

/** Gives an address SUI, USDC, an NFT, and the capabilities that claims need. */
export function endow(world: World, address: string, holding: 'objects' | 'address balance'): void {
  const give = (coin: string, amount: bigint): unknown =>
    holding === 'objects' ? world.mintCoin(address, coin, amount) : world.credit(address, coin, amount);
  give(COINS.SUI, SUI_AT_FIRST);
  give(COINS.USDC, USDC_AT_FIRST);
  for (const type of [TYPES.obligationCap, TYPES.positionCap, TYPES.nft]) world.mint(address, type);
}
