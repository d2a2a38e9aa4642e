import type { Memory, Recall } from '@shadowright/core';
import { lessons, readNumbered, type ServiceContext } from '@shadowright/shared';

/** A wallet's memories 1 to `through`, in order, for a learner that starts with nothing. */
export function recallMemories(
  context: ServiceContext,
  wallet: string,
  through: number,
): AsyncIterable<Memory> {
  return readNumbered(context.bus, lessons, wallet, 0, through);
}

/** Search by meaning among memories 1 to `through`, where Walrus Memory is configured. */
export function semanticRecall(
  _context: ServiceContext,
  _wallet: string,
  _through: number,
): Recall | undefined {
  return undefined;
}
