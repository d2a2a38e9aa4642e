import { Inputs } from '@mysten/sui/transactions';
import { SUI } from '@shadowright/core';
import { gasCoinsFor, validDuring, validityOf } from './finish.ts';
import type { Finished } from './transaction.ts';
import { type ObjectRef, refOf, total, type World } from './world.ts';

/**
 * Fills an empty gas payment as a node does. The address balance pays if it can and the program leaves the gas coin
 * alone. Otherwise coins are chosen, even for a transaction that was valid as it stood.
 */
export function withGasSelected(
  transaction: Finished,
  world: World,
  checkpoint: number,
  nonce: number,
): Finished {
  const { gas, program } = transaction;
  if (gas.payment.length > 0) return transaction;
  const usesGasCoin = JSON.stringify(program.commands).includes('"GasCoin":true');
  const coins = gasCoinsFor(transaction, world);
  const budget = BigInt(gas.budget);
  const funds = world.funds(gas.owner, SUI);
  // Sui would add a reservation of the address balance to the coins. Here the larger of the two pays alone.
  const coinsPay = total(coins) >= budget && (usesGasCoin ? total(coins) >= funds : funds < budget);
  if (coinsPay) return { ...transaction, gas: { ...gas, payment: coins.map(refOf) } };
  return validityOf(transaction)
    ? transaction
    : { ...transaction, expiration: validDuring(checkpoint, nonce) };
}

/**
 * Only validators check that an owned object is at its latest version; a node simulates an earlier one that it still
 * has. The sandbox keeps none, so the present contents stand in.
 */
export function atLatestVersions<T extends Finished>(transaction: T, world: World): T {
  const latest = <Ref extends Pick<ObjectRef, 'objectId'> & { version: string | number }>(
    ref: Ref,
  ): Ref | ObjectRef => {
    const object = world.object(ref.objectId);
    return object && Number(ref.version) < object.version ? refOf(object) : ref;
  };
  const { gas, program } = transaction;
  const inputs = program.inputs.map((input) =>
    input.Object?.ImmOrOwnedObject ? Inputs.ObjectRef(latest(input.Object.ImmOrOwnedObject)) : input,
  );
  return {
    ...transaction,
    gas: { ...gas, payment: gas.payment.map(latest) },
    program: { ...program, inputs },
  };
}
