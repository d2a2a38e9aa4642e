import { type CallArg, Inputs } from '@mysten/sui/transactions';
import { normalizeSuiAddress } from '@mysten/sui/utils';
import { SUI } from '@shadowright/core';
import { OBJECTS } from '../move/mainnet.ts';
import { CHAIN_IDENTIFIER, epochOf } from './checkpoints.ts';
import { Rejection } from './rejection.ts';
import type { Draft, Finished } from './transaction.ts';
import { refOf, SHARED, type SuiObject, total, type World } from './world.ts';

export const GAS_PRICE = '750';
const USUAL_GAS_BUDGET = '10000000';
const MOST_GAS_COINS = 256;

interface Setting {
  world: World;
  checkpoint: number;
  /** Tells apart transactions that pay from the address balance and are otherwise alike. */
  nonce: number;
  selectGas: boolean;
}

/** Fills in what a wallet fills in: objects' versions, the gas price and budget, and the gas payment. */
export function finish(draft: Draft, { world, checkpoint, nonce, selectGas }: Setting): Finished {
  if (!draft.sender) throw new Rejection('The transaction has no sender');
  const inputs = draft.inputs.map((input) => resolve(input, world));
  const gas = {
    owner: draft.gasData.owner ?? draft.sender,
    price: String(draft.gasData.price ?? GAS_PRICE),
    budget: String(draft.gasData.budget ?? USUAL_GAS_BUDGET),
    payment: (draft.gasData.payment ?? []).map((ref) => ({ ...ref, version: String(ref.version) })),
  };
  const finished: Finished = {
    program: { inputs, commands: draft.commands },
    sender: draft.sender,
    gas,
    expiration: draft.expiration ?? { $kind: 'None', None: true },
  };
  if (!selectGas || gas.payment.length > 0 || validityOf(finished)) return finished;

  const coins = gasCoinsFor(finished, world);
  return total(coins) >= BigInt(gas.budget) && total(coins) >= world.funds(gas.owner, SUI)
    ? { ...finished, gas: { ...gas, payment: coins.map(refOf) } }
    : { ...finished, expiration: validDuring(checkpoint, nonce) };
}

/** The payer's SUI coins that the program does not use. */
export function gasCoinsFor({ program, gas }: Finished, world: World): SuiObject[] {
  const inUse = new Set(program.inputs.map((input) => input.Object?.ImmOrOwnedObject?.objectId));
  return world
    .coinsOf(gas.owner, SUI)
    .filter(({ id }) => !inUse.has(id))
    .slice(0, MOST_GAS_COINS);
}

/** What a transaction without a gas coin carries, so that it cannot be replayed. */
export function validDuring(checkpoint: number, nonce: number): Finished['expiration'] {
  const epoch = epochOf(checkpoint);
  const epochs = { minEpoch: String(epoch), maxEpoch: String(epoch + 1) };
  return {
    $kind: 'ValidDuring',
    ValidDuring: { ...epochs, minTimestamp: null, maxTimestamp: null, chain: CHAIN_IDENTIFIER, nonce },
  };
}

export function validityOf({ expiration }: Finished): Finished['expiration']['ValidDuring'] {
  return expiration.ValidDuring ?? expiration.Validity;
}

export function existing(world: World, id: string): SuiObject {
  const object = world.object(normalizeSuiAddress(id));
  if (!object) throw new Rejection(`Could not find the referenced object ${id}`);
  return object;
}

function resolve(input: CallArg, world: World): CallArg {
  if (input.UnresolvedPure) throw new Rejection('A pure input has no type: pass it through tx.pure');
  if (!input.UnresolvedObject) return input;
  const object = existing(world, input.UnresolvedObject.objectId);
  if (object.owner !== SHARED) return Inputs.ObjectRef(refOf(object));
  const mutable = input.UnresolvedObject.mutable ?? object.id !== OBJECTS.clock;
  return Inputs.SharedObjectRef({ objectId: object.id, initialSharedVersion: object.sharedAt ?? 1, mutable });
}
