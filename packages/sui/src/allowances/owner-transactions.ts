import { bcs } from '@mysten/sui/bcs';
import type { Allowance, AllowanceLimits, CoinAmount } from '@shadowright/core';
import { STDLIB } from '../move-types.ts';
import type { Holdings } from '../rebuild/builder.ts';
import { Draft, type UnresolvedTransaction } from '../rebuild/draft.ts';
import { Purse } from '../rebuild/purse.ts';
import { ALLOWANCE, fundsType, nameFor } from './module.ts';

// What the owner signs. None of it is a decision: nothing leaves the wallet.

export interface Funded {
  transaction: UnresolvedTransaction;
  /** What it moves from coin objects into the address balance. */
  topUp: bigint;
}

type Revocable = Pick<Allowance, 'id' | 'capId' | 'coin'>;

interface Creation {
  wallet: string;
  chore: string;
  limits: AllowanceLimits;
  /** What the address balance should hold afterwards, as far as the wallet's coins reach. */
  wanted: bigint;
  replaces: readonly Revocable[];
}

/** Creates a chore's allowance, revokes those that it replaces, and tops up the address balance. */
export function createAllowance(
  { wallet, chore, limits, wanted, replaces }: Creation,
  holdings: Holdings,
): Funded {
  const draft = new Draft();
  addRevoking(draft, replaces);
  const topUp = addTopUp(draft, wallet, { coin: limits.coin, amount: wanted }, holdings);
  const perPeriod = draft.pure(bcs.u256().serialize(limits.perPeriod).toBase64());
  const rate = draft.call(
    `${ALLOWANCE}::periodic_rate_limit`,
    [],
    [draft.u64(BigInt(limits.periodMs)), perPeriod],
  );
  const args = [
    draft.pure(bcs.string().serialize(nameFor(chore)).toBase64()),
    draft.address(limits.spender),
    draft.pure(bcs.option(bcs.u256()).serialize(limits.lifetimeCap).toBase64()),
    draft.pure(bcs.option(bcs.u64()).serialize(null).toBase64()),
    draft.pure(bcs.option(bcs.u64()).serialize(limits.expiresAt).toBase64()),
    draft.call(`${STDLIB}::option::some`, [`${ALLOWANCE}::RateLimit`], [rate]),
  ];
  draft.call(`${ALLOWANCE}::new`, [fundsType(limits.coin)], args);
  return { transaction: draft.finish(wallet), topUp };
}

/** Fills the address balance up to `wanted`, as far as the wallet's coins reach. */
export function topUpBalance(wallet: string, wanted: CoinAmount, holdings: Holdings): Funded {
  const draft = new Draft();
  const topUp = addTopUp(draft, wallet, wanted, holdings);
  return { transaction: draft.finish(wallet), topUp };
}

export function revokeAllowances(wallet: string, allowances: readonly Revocable[]): UnresolvedTransaction {
  const draft = new Draft();
  addRevoking(draft, allowances);
  return draft.finish(wallet);
}

function addRevoking(draft: Draft, allowances: readonly Revocable[]): void {
  for (const { id, capId, coin } of allowances)
    draft.call(`${ALLOWANCE}::revoke`, [fundsType(coin)], [draft.object(capId), draft.object(id)]);
}

function addTopUp(draft: Draft, wallet: string, { coin, amount }: CoinAmount, holdings: Holdings): bigint {
  const { coinBalance = 0n, addressBalance = 0n } = holdings.balances.get(coin) ?? {};
  // A purse would draw on the address balance first, which is where the coins are going.
  const balances = new Map([[coin, { coinBalance, addressBalance: 0n }]]);
  const objects = new Purse(coin, { ...holdings, balances });
  if (amount <= addressBalance || objects.spendable <= 0n) return 0n;
  const topUp = objects.upTo(amount - addressBalance);
  draft.framework('coin::send_funds', coin, objects.take(draft, topUp), draft.address(wallet));
  return topUp;
}
