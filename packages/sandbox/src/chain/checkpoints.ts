import { DAY } from '@shadowright/core';
import { madeUpDigest } from '../random.ts';

/** Not mainnet's, so that nothing signed for one can be taken for the other's. */
export const CHAIN_IDENTIFIER = madeUpDigest('genesis');

/** The oldest checkpoint that Tatum keeps on mainnet. */
export const MAINNET_FLOOR = 237_661_232;

// Checkpoints follow the clock at mainnet's pace, and pass the floor when mainnet's did.
const CHECKPOINT_MS = 244;
const GENESIS = Date.parse('2026-01-23T22:30:07Z') - MAINNET_FLOOR * CHECKPOINT_MS;

export function checkpointAt(time: number): number {
  return Math.floor((time - GENESIS) / CHECKPOINT_MS);
}

export function timeOf(checkpoint: number): number {
  return GENESIS + checkpoint * CHECKPOINT_MS;
}

export function epochStart(epoch: number): number {
  return GENESIS + epoch * DAY;
}

export function epochOf(checkpoint: number): number {
  return Math.floor((checkpoint * CHECKPOINT_MS) / DAY);
}
