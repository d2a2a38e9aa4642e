import { SUI } from '@shadowright/core';
import { isDust } from '../classify/balances.ts';
import { coinIn } from '../move-types.ts';
import { holderOf } from '../read/effects.ts';
import { type Job, unrepeatable } from './builder.ts';
import type { Purse } from './purse.ts';

/** For a payment: the proceeds of the step before, or else exactly what the owner paid. */
export function amountToPay({ amount, proceeds }: Job, purse: Purse): bigint {
  if (proceeds?.coin === purse.coin) return purse.upTo(proceeds.amount);
  if (!amount) throw unrepeatable('has no amount');
  return amount;
}

/**
 * For a reused precedent. A swap, a deposit or a redemption makes as much sense with what the wallet now holds;
 * a price or an order's size does not.
 */
export function amountToUse(job: Job, purse: Purse, before: bigint): bigint {
  const { category, verb } = job.action;
  if (category === 'transfer') return amountToPay(job, purse);
  if (job.exact) return amountToPay({ ...job, amount: job.amount ?? before }, purse);
  if (category === 'nft' || category === 'other' || verb === 'place order') return before;
  if (job.proceeds?.coin === purse.coin) return purse.upTo(job.proceeds.amount);
  if (purse.total > 0n && spentAll(job, purse.coin)) return purse.total;
  const wanted = job.amount ?? before;
  const amount = purse.upTo(wanted);
  // A little SUI is there for gas, and is not what the owner meant to put in.
  if (purse.coin === SUI && amount * 10n < wanted) throw purse.shortOf(wanted);
  return amount;
}

/** Whether the owner put in this one coin, used up the objects of it that they brought, and kept no change. */
function spentAll({ precedent, wallet, spent }: Job, coin: string): boolean {
  if (coin === SUI || spent.some((each) => each.coin !== coin && !isDust(each))) return false;
  const coins = precedent.objectChanges.filter(({ objectType }) => coinIn(objectType) === coin);
  const brought = coins.some(({ inputOwner }) => holderOf(inputOwner) === wallet);
  return brought && !coins.some(({ outputOwner }) => holderOf(outputOwner) === wallet);
}
