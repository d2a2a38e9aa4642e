import { DAY, type Network } from '@shadowright/core';
import type { Listed } from '../relayer/answers.ts';

export function epochMs(network: Network): number {
  return (network === 'testnet' ? 1 : 14) * DAY;
}

/** The shortest life that the relayer gives a memory by default, for when it has not said yet. */
export function shortestLifeMs(network: Network): number {
  return (network === 'testnet' ? 4 : 2) * epochMs(network);
}

/**
 * The earliest and the latest that a listed blob lapses. The relayer counts the epoch of writing as a whole one,
 * however little of it was left, so the time that it states can be an epoch late.
 */
export function expiryOf(network: Network, row: Listed): { expiresAt: number; goneAt: number } {
  const { created_at: storedAt, status, blob_id: blobId } = row;
  if (status !== 'active' || !blobId) return { expiresAt: storedAt, goneAt: storedAt };
  const epoch = epochMs(network);
  const stated = row.expires_at ?? storedAt + shortestLifeMs(network) + epoch;
  // A blob that is stored for one epoch has no sure life at all, and must still not be renewed without pause.
  return { expiresAt: Math.max(stated - epoch, Math.min(stated, storedAt + epoch / 8)), goneAt: stated };
}
