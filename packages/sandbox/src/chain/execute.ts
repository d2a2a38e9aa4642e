import { SUI } from '@shadowright/core';
import { interpret, type Stop } from '../move/interpret.ts';
import { Failure, type FundsChange, Machine } from '../move/machine.ts';
import { coinObjectType } from '../move/mainnet.ts';
import { admit } from './admit.ts';
import { validityOf } from './finish.ts';
import type { EventNode } from './node.ts';
import { type Encoded, sourceOf } from './transaction.ts';
import { SHARED, type SuiObject, total, type World } from './world.ts';

const COMPUTATION_UNITS = 1000n;
const STORAGE_PER_OBJECT = 988_000n;
const REBATE_PER_OBJECT = 978_120n;
const MADE_UP_GAS = 10n ** 18n;

export interface Outcome {
  before: ReadonlyMap<string, SuiObject>;
  after: ReadonlyMap<string, SuiObject>;
  funds: FundsChange[];
  events: EventNode[];
  gasUsed: { computationCost: bigint; storageCost: bigint; storageRebate: bigint };
  lamportVersion: number;
  stop: Stop | undefined;
}

/** Works out what a transaction would do, and changes nothing. Throws a `Rejection` if it cannot run. */
export function execute(transaction: Encoded, world: World, checkpoint: number): Outcome {
  const objects = admit(transaction, world, checkpoint);
  const attempt = run(transaction, objects, world, checkpoint);
  const { computationCost, storageCost, storageRebate } = attempt.gasUsed;
  const overBudget = computationCost + storageCost - storageRebate > BigInt(transaction.gas.budget);
  const stop =
    attempt.stop ?? (overBudget && { failure: new Failure('INSUFFICIENT_GAS', 'Insufficient Gas.') });
  if (!stop) return attempt;
  const gasOnly = { ...transaction, program: { ...transaction.program, commands: [] } };
  return { ...run(gasOnly, objects, world, checkpoint), stop };
}

export function commit({ before, after, funds }: Outcome, world: World): void {
  for (const id of before.keys()) if (!after.has(id)) world.remove(id);
  for (const object of after.values()) if (object.owner !== SHARED || object.allowance) world.put(object);
  for (const { owner, coin, amount } of funds) world.credit(owner, coin, amount);
}

function run(
  transaction: Encoded,
  before: ReadonlyMap<string, SuiObject>,
  world: World,
  checkpoint: number,
): Outcome {
  const { gas, digest } = transaction;
  const budget = BigInt(gas.budget);
  const vm = new Machine(digest);
  const gasCoins = gas.payment.map(({ objectId }) => before.get(objectId) as SuiObject);

  // With no gas coin, one is lent from the address balance or, as a node does in a simulation, made up.
  const lent = validityOf(transaction) ? world.funds(gas.owner, SUI) - withdrawn(transaction) : MADE_UP_GAS;
  const gasCoin = vm.load({
    ...(gasCoins[0] ?? { id: 'lent', type: coinObjectType(SUI), version: 0, owner: gas.owner, coin: SUI }),
    amount: (gasCoins.length > 0 ? total(gasCoins) : lent) - budget,
  });
  let stop = interpret({ vm, transaction, objects: before, gasCoin, world, checkpoint });
  if (!vm.objects.has(gasCoin.object.id))
    stop ??= { failure: new Failure('COMMAND_ARGUMENT_ERROR', 'The gas coin can only be transferred.') };
  vm.objects.delete('lent');

  const gasUsed = {
    computationCost: COMPUTATION_UNITS * BigInt(gas.price),
    storageCost: STORAGE_PER_OBJECT * BigInt(vm.objects.size),
    storageRebate: REBATE_PER_OBJECT * BigInt(before.size),
  };
  const fee = gasUsed.computationCost + gasUsed.storageCost - gasUsed.storageRebate;
  gasCoin.object.amount += budget - (fee < budget ? fee : budget);
  if (gasCoins.length === 0)
    vm.funds.push(
      { owner: gas.owner, coin: SUI, amount: -lent },
      { owner: gasCoin.object.owner, coin: SUI, amount: gasCoin.object.amount },
    );

  const lamportVersion = Math.max(0, ...[...before.values()].map(({ version }) => version)) + 1;
  for (const object of vm.objects.values()) {
    object.version = lamportVersion;
    if (object.allowance) object.sharedAt ??= lamportVersion;
  }
  return {
    before,
    after: vm.objects,
    funds: net(vm.funds),
    events: vm.events,
    gasUsed,
    lamportVersion,
    stop,
  };
}

/** The SUI that the inputs reserve from the gas owner's address balance. */
function withdrawn(transaction: Encoded): bigint {
  const withdrawals = transaction.program.inputs
    .flatMap((input) => input.FundsWithdrawal ?? [])
    .filter(({ typeArg }) => /^0x0*2::sui::SUI$/.test(typeArg.Balance))
    .filter(({ withdrawFrom }) => sourceOf(withdrawFrom, transaction) === transaction.gas.owner);
  return total(withdrawals.map(({ reservation }) => ({ amount: BigInt(reservation.MaxAmountU64) })));
}

/** One change for each owner and coin, without those that come to nothing. */
export function net(changes: readonly FundsChange[]): FundsChange[] {
  return [...Map.groupBy(changes, ({ owner, coin }) => owner + coin).values()]
    .map((group) => ({ ...(group[0] as FundsChange), amount: total(group) }))
    .filter(({ amount }) => amount !== 0n);
}
