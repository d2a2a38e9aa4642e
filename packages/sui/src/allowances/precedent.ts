import { balancesOf } from '../classify/balances.ts';
import { movesFunds } from '../classify/plumbing.ts';
import { callsOf } from '../read/program.ts';
import type { SuiTransaction } from '../read/transaction.ts';

/**
 * Whether the owner got coins that no command of the transaction delivered. The contract then pays whoever sends the
 * transaction, and would pay a spender.
 */
export function paysItsSender(precedent: SuiTransaction): boolean {
  const { program } = precedent;
  if (!program || balancesOf(precedent).received.length === 0) return false;
  const sends = callsOf(program).some(
    (call) => movesFunds(call) && /send_funds|transfer/.test(call.function),
  );
  return !sends && !program.commands.some(({ transferObjects }) => transferObjects);
}
