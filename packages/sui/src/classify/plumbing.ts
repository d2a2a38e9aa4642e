import { FRAMEWORK, STDLIB } from '../move-types.ts';
import type { MoveCall } from '../read/program.ts';

const MOVES_FUNDS = new RegExp(
  '^(?:(?:coin|balance)::(?:zero|value|split|join|destroy_zero|redeem_funds|send_funds|withdraw_all)' +
    '|coin::(?:into_balance|from_balance|take|put|divide_into_n)' +
    '|pay::(?:keep|split|split_vec|split_and_transfer|divide_and_keep|join|join_vec|join_vec_and_transfer)' +
    '|transfer::public_transfer|sui::transfer|tx_context::sender)$',
);

/** A framework call that only splits, joins or sends. All that it does shows in balances and owners. */
export function movesFunds(call: MoveCall): boolean {
  return call.package === FRAMEWORK && MOVES_FUNDS.test(`${call.module}::${call.function}`);
}

/** A call that is never the point of a transaction, and that cannot change anything by itself. */
export function isPlumbing(call: MoveCall): boolean {
  return call.package === STDLIB || movesFunds(call);
}
