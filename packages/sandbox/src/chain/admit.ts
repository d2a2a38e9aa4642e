import { normalizeStructTag } from '@mysten/sui/utils';
import { SUI } from '@shadowright/core';
import { CHAIN_IDENTIFIER, epochOf } from './checkpoints.ts';
import { existing, GAS_PRICE, validityOf } from './finish.ts';
import { Expired, Rejection } from './rejection.ts';
import { type Finished, sourceOf, type Withdrawal } from './transaction.ts';
import { refOf, SHARED, type SuiObject, total, type World } from './world.ts';

const FEWEST_GAS_UNITS = 2000n;
const MOST_WITHDRAWALS = 10;
const MOST_GAS_BUDGET = 50_000_000_000_000n;

/** The checks that come before execution. Gives the objects that the transaction names, gas included. */
export function admit(transaction: Finished, world: World, checkpoint: number): Map<string, SuiObject> {
  checkExpiry(transaction, epochOf(checkpoint));
  checkGas(transaction.gas);
  const { sender, gas, program } = transaction;
  const gasCoins = gas.payment.map((ref) => owned(world, ref, gas.owner));
  const objects = [...gasCoins];
  const reserved = new Map<string, bigint>();

  const reserve = (owner: string, coin: string, amount: bigint): void => {
    const sum = (reserved.get(owner + coin) ?? 0n) + amount;
    if (sum > world.funds(owner, coin))
      throw new Rejection(`Insufficient address balance of ${coin} at ${owner}: ${sum} is needed`);
    reserved.set(owner + coin, sum);
  };

  if (gasCoins.some(({ coin }) => coin !== SUI)) throw new Rejection('Gas must be paid in SUI coins');
  if (gasCoins.length > 0 && total(gasCoins) < BigInt(gas.budget))
    throw new Rejection(`Insufficient balance for gas: ${total(gasCoins)} is less than ${gas.budget}`);
  if (gasCoins.length === 0 && validityOf(transaction)) reserve(gas.owner, SUI, BigInt(gas.budget));

  const withdrawals = program.inputs.filter((input) => input.FundsWithdrawal).length;
  if (withdrawals + Number(gasCoins.length === 0) > MOST_WITHDRAWALS)
    throw new Rejection(`A transaction holds at most ${MOST_WITHDRAWALS} withdrawals`);

  for (const { Object: object, FundsWithdrawal: withdrawal } of program.inputs) {
    if (object?.Receiving) throw new Rejection('The sandbox does not model receiving objects');
    if (object?.ImmOrOwnedObject) objects.push(owned(world, object.ImmOrOwnedObject, sender));
    if (object?.SharedObject) objects.push(shared(world, object.SharedObject.objectId));
    if (!withdrawal) continue;
    if (withdrawal.withdrawFrom.SenderAllowance) checkAllowance(withdrawal, transaction, world);
    reserve(
      sourceOf(withdrawal.withdrawFrom, transaction),
      normalizeStructTag(withdrawal.typeArg.Balance),
      BigInt(withdrawal.reservation.MaxAmountU64),
    );
  }

  const byId = new Map(objects.map((object) => [object.id, object]));
  if (byId.size < objects.length) throw new Rejection('An object appears more than once in the transaction');
  return byId;
}

/** A withdrawal under an allowance must name its funder and its coin, and bring the allowance along. */
function checkAllowance({ withdrawFrom, typeArg }: Withdrawal, { program }: Finished, world: World): void {
  if (!world.allowancesEnabled) throw new Rejection('Allowance withdrawals are not enabled');
  const { funder, allowance: id = '' } = withdrawFrom.SenderAllowance ?? {};
  const { allowance, type } = existing(world, id);
  if (allowance?.funder !== funder || !type.endsWith(`<${normalizeStructTag(typeArg.Balance)}>>`))
    throw new Rejection(`Object ${id} is not an allowance of ${typeArg.Balance} from ${funder}`);
  const isBrought = program.inputs.some(
    ({ Object: input }) => input?.SharedObject?.objectId === id && input.SharedObject.mutable,
  );
  if (!isBrought) throw new Rejection(`Allowance ${id} is not a mutable input of the transaction`);
}

function checkGas({ price, budget }: Finished['gas']): void {
  if (BigInt(price) < BigInt(GAS_PRICE)) throw new Rejection(`Gas price ${price} is under ${GAS_PRICE}`);
  if (BigInt(budget) < FEWEST_GAS_UNITS * BigInt(price))
    throw new Rejection(`Gas budget ${budget} is too low`);
  if (BigInt(budget) > MOST_GAS_BUDGET) throw new Rejection(`Gas budget ${budget} is too high`);
}

function checkExpiry(transaction: Finished, epoch: number): void {
  const validity = validityOf(transaction);
  if (validity && validity.chain !== CHAIN_IDENTIFIER)
    throw new Rejection(`The transaction is for another chain, ${validity.chain}`);
  const last = Number(validity?.maxEpoch ?? transaction.expiration.Epoch ?? epoch);
  if (epoch < Number(validity?.minEpoch ?? epoch) || epoch > last)
    throw new Expired(`The transaction is not valid in epoch ${epoch}`);
}

function owned(
  world: World,
  ref: { objectId: string; version: string | number; digest: string },
  owner: string,
): SuiObject {
  const object = existing(world, ref.objectId);
  if (object.owner !== owner) throw new Rejection(`Object ${object.id} is not owned by ${owner}`);
  if (String(ref.version) !== String(object.version) || ref.digest !== refOf(object).digest)
    throw new Rejection(
      `Object ${object.id} version ${ref.version} is not available for consumption, current version: ${object.version}`,
    );
  return object;
}

function shared(world: World, id: string): SuiObject {
  const object = existing(world, id);
  if (object.owner !== SHARED) throw new Rejection(`Object ${id} is not a shared object`);
  return object;
}
