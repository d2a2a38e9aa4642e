import { abort, badArgument, type Invocation, type Model, type Value } from './machine.ts';

function balance({ vm, types: [coin = ''] }: Invocation, amount: bigint): Value[] {
  return [vm.hold({ kind: 'balance', coin, amount })];
}

function coin({ vm, types: [type = ''] }: Invocation, amount: bigint): Value[] {
  return [vm.makeCoin(type, amount)];
}

function typed<T extends { coin: string }>({ types }: Invocation, value: T): T {
  return value.coin === types[0] ? value : badArgument(`expected ${types[0]}`);
}

const burnCoin = ({ vm, args, types: [type = ''] }: Invocation, index = 0): bigint =>
  vm.burn(args[index], type);
const burnBalance = (call: Invocation, index = 0): bigint =>
  typed(call, call.vm.take(call.args[index], 'balance')).amount;
const heldCoin = ({ vm, args, types }: Invocation): { amount: bigint } => vm.coin(args[0], types[0]);
const heldBalance = (call: Invocation): { amount: bigint } =>
  typed(call, call.vm.borrow(call.args[0], 'balance'));

function redeem(call: Invocation): bigint {
  const { from, coin, amount } = typed(call, call.vm.take(call.args[0], 'withdrawal'));
  call.vm.funds.push({ owner: from, coin, amount: -amount });
  return amount;
}

function sendFunds({ vm, args, types: [coin = ''] }: Invocation, amount: bigint): Value[] {
  vm.funds.push({ owner: vm.address(args[1]), coin, amount });
  return [];
}

function join(holder: { amount: bigint }, amount: bigint): Value[] {
  holder.amount += amount;
  return [];
}

const split = ({ vm, args }: Invocation, holder: { amount: bigint }): bigint =>
  vm.debit(holder, vm.u64(args[1]));
const mustBeZero = (amount: bigint): Value[] => (amount === 0n ? [] : abort(0));

/** The parts of `0x2` that move coins about. */
export const framework: Model = {
  'coin::zero': (call) => coin(call, 0n),
  'coin::value': (call) => [call.vm.number(heldCoin(call).amount)],
  'coin::split': (call) => coin(call, split(call, heldCoin(call))),
  'coin::join': (call) => join(heldCoin(call), burnCoin(call, 1)),
  'coin::destroy_zero': (call) => mustBeZero(burnCoin(call)),
  'coin::into_balance': (call) => balance(call, burnCoin(call)),
  'coin::from_balance': (call) => coin(call, burnBalance(call)),
  'coin::redeem_funds': (call) => coin(call, redeem(call)),
  'coin::send_funds': (call) => sendFunds(call, burnCoin(call)),
  'balance::zero': (call) => balance(call, 0n),
  'balance::value': (call) => [call.vm.number(heldBalance(call).amount)],
  'balance::split': (call) => balance(call, split(call, heldBalance(call))),
  'balance::join': (call) => join(heldBalance(call), burnBalance(call, 1)),
  'balance::destroy_zero': (call) => mustBeZero(burnBalance(call)),
  'balance::redeem_funds': (call) => balance(call, redeem(call)),
  'balance::send_funds': (call) => sendFunds(call, burnBalance(call)),
  'pay::split_and_transfer': (call) => {
    call.vm.transfer(coin(call, split(call, heldCoin(call)))[0], call.vm.address(call.args[2]));
    return [];
  },
  'transfer::public_transfer': ({ vm, args, types }) => {
    vm.object(args[0], types[0]);
    vm.transfer(args[0], vm.address(args[1]));
    return [];
  },
};
