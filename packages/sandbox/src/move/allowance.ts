import { bcs } from '@mysten/sui/bcs';
import { type AllowanceState, charged, type RateLimit, type RateWindow } from '../chain/allowance-state.ts';
import { SHARED } from '../chain/world.ts';
import { abort, badArgument, type Invocation, type Model, type Value } from './machine.ts';
import { allowanceType, OBJECTS, PACKAGES } from './mainnet.ts';

const LONGEST_NAME = 128;

/** The module's abort codes. Those that concern allowances bound to an app need Move, and are left out. */
const ABORT = {
  notSpender: 0,
  expired: 2,
  overLifetimeCap: 3,
  overRateLimit: 4,
  noLimit: 5,
  otherAllowance: 6,
  badRateLimit: 7,
  notStarted: 8,
  otherCap: 11,
  nameTooLong: 12,
  zeroCap: 13,
  endsBeforeStart: 14,
  noExpiry: 15,
  notEnabled: 16,
};

const optionalU256 = bcs.option(bcs.u256().transform({ output: BigInt }));
const optionalTime = bcs.option(bcs.u64().transform({ output: Number }));

function rateLimit({ vm, args }: Invocation, window: RateWindow): Value[] {
  const limit = BigInt(vm.decode(args.at(-1), bcs.u256()));
  if (limit === 0n || Object.values(window)[0] === 0) abort(ABORT.badRateLimit);
  return [{ kind: 'rateLimit', rateLimit: { limit, window, anchor: null, index: 0, spent: 0n } }];
}

function create({ vm, args, types: [funds = ''], sender, allowancesEnabled }: Invocation): Value[] {
  const { item } = vm.borrow(args[5], 'option');
  const state: AllowanceState = {
    name: vm.decode(args[0], bcs.string()),
    funder: sender,
    spender: vm.address(args[1]),
    lifetimeCap: vm.decode(args[2], optionalU256),
    start: vm.decode(args[3], optionalTime),
    expiry: vm.decode(args[4], optionalTime),
    rateLimit: item ? vm.borrow(item, 'rateLimit').rateLimit : null,
    spent: 0n,
  };
  if (!allowancesEnabled) abort(ABORT.notEnabled);
  if (!state.rateLimit && state.lifetimeCap === null) abort(ABORT.noLimit);
  if (!state.rateLimit && state.expiry === null) abort(ABORT.noExpiry);
  if (Buffer.byteLength(state.name) > LONGEST_NAME) abort(ABORT.nameTooLong);
  if (state.lifetimeCap === 0n) abort(ABORT.zeroCap);
  if ((state.start ?? -1) >= (state.expiry ?? Infinity)) abort(ABORT.endsBeforeStart);

  const allowance = vm.make(allowanceType('Allowance', funds), { allowance: state });
  const capOf = vm.object(allowance).id;
  vm.transfer(allowance, SHARED);
  vm.transfer(vm.make(allowanceType('AllowanceCap', funds), { capOf }), sender);
  return [];
}

function spend({ vm, args, types: [coin = ''], sender, now }: Invocation): Value[] {
  const object = vm.object(
    args[0],
    allowanceType('Allowance', `${PACKAGES.framework}::balance::Balance<${coin}>`),
  );
  const state = object.allowance as AllowanceState;
  const { allowance, amount } = vm.take(args[1], 'allowanceWithdrawal');
  if (vm.object(args[2]).id !== OBJECTS.clock) badArgument('expected the clock');
  if (allowance !== object.id) abort(ABORT.otherAllowance);
  if (sender !== state.spender) abort(ABORT.notSpender);
  if (now < (state.start ?? 0)) abort(ABORT.notStarted);
  if (now >= (state.expiry ?? Infinity)) abort(ABORT.expired);

  const spent = state.spent + amount;
  if (state.lifetimeCap !== null && spent > state.lifetimeCap) abort(ABORT.overLifetimeCap);
  const rateLimit: RateLimit | null = state.rateLimit && charged(state.rateLimit, amount, now);
  if (rateLimit && rateLimit.spent > rateLimit.limit) abort(ABORT.overRateLimit);

  object.allowance = { ...state, spent, rateLimit };
  vm.funds.push({ owner: state.funder, coin, amount: -amount });
  return [vm.hold({ kind: 'balance', coin, amount })];
}

function revoke({ vm, args, types: [funds = ''] }: Invocation): Value[] {
  const { capOf } = vm.object(args[0], allowanceType('AllowanceCap', funds));
  const { id } = vm.object(args[1], allowanceType('Allowance', funds));
  if (capOf !== id) abort(ABORT.otherCap);
  vm.destroy(args[0]);
  vm.objects.delete(id);
  return [];
}

/** `0x2::allowance`, without allowances that are bound to an app. */
export const allowance: Model = {
  'allowance::new': create,
  'allowance::balance_spend': spend,
  'allowance::revoke': revoke,
  'allowance::periodic_rate_limit': (call) =>
    rateLimit(call, { periodMs: Number(call.vm.u64(call.args[0])) }),
  'allowance::calendar_rate_limit': (call) =>
    rateLimit(call, { months: call.vm.decode(call.args[0], bcs.u8()) }),
  'allowance::monthly_rate_limit': (call) => rateLimit(call, { months: 1 }),
  'allowance::quarterly_rate_limit': (call) => rateLimit(call, { months: 3 }),
  'allowance::yearly_rate_limit': (call) => rateLimit(call, { months: 12 }),
};

/** The part of `0x1` that passing a rate limit needs. */
export const stdlib: Model = {
  'option::none': () => [{ kind: 'option', item: undefined }],
  'option::some': ({ vm, args: [item] }) => [{ kind: 'option', item: vm.borrow(item, 'rateLimit') }],
};
