import { CATEGORIES, type Category } from '../action.ts';
import type { Tally } from '../board.ts';
import { callOf, type Memory } from '../memory.ts';

const FIRST_LETTER = 48;
const OWN_REVOKED = 1;
const PREDICTED_REVOKED = 2;
const FLAG_VALUES = 4;

/** One letter for a memory: which category had been predicted, and which of the two licences it revoked. */
export function stakeOf(memory: Memory, before: Tally, after: Tally): string {
  const own = memory.action.category;
  const predicted = (!memory.byAgent && callOf(memory)?.action.category) || own;
  const isRevoked = (category: Category): boolean =>
    after.standings[category].revocations > before.standings[category].revocations;
  const flags =
    (isRevoked(own) ? OWN_REVOKED : 0) | (predicted !== own && isRevoked(predicted) ? PREDICTED_REVOKED : 0);
  return String.fromCharCode(FIRST_LETTER + CATEGORIES.indexOf(predicted) * FLAG_VALUES + flags);
}

/** `predicted` is the memory's `own` category where no other was at stake. */
export function stakeAt(
  stakes: string,
  seq: number,
  own: Category,
): { predicted: Category; revoked: Category[] } {
  const code = stakes.charCodeAt(seq - 1) - FIRST_LETTER;
  const predicted = CATEGORIES[Math.floor(code / FLAG_VALUES)] ?? own;
  return {
    predicted,
    revoked: [...(code & OWN_REVOKED ? [own] : []), ...(code & PREDICTED_REVOKED ? [predicted] : [])],
  };
}
