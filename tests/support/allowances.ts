import { Transaction } from '@mysten/sui/transactions';

/** What a spender would write by itself: take this much through the allowance, and send it to `to`. */
export function spending(funder, { id, coin }, amount, to) {
  const tx = new Transaction();
  const withdrawal = tx.withdrawal({ amount, type: coin, from: 'allowance', allowance: id, funder });
  const balance = tx.moveCall({
    target: '0x2::allowance::balance_spend',
    typeArguments: [coin],
    arguments: [tx.object(id), withdrawal, tx.object('0x6')],
  });
  tx.moveCall({
    target: '0x2::balance::send_funds',
    typeArguments: [coin],
    arguments: [balance, tx.pure.address(to)],
  });
  return tx;
}
