import type { SuiObject } from '../chain/world.ts';
import { abort, badArgument, type Invocation, type Model, type Value } from './machine.ts';
import { PACKAGES } from './mainnet.ts';

/** What `amount` of one of a pool's coins buys of the other. */
export function exchange(pool: SuiObject, from: string, into: string, amount: bigint): bigint {
  const { a, b, perA = [1n, 1n] } = pool.terms?.pair ?? {};
  if (from === a && into === b) return (amount * perA[0]) / perA[1];
  if (from === b && into === a) return (amount * perA[1]) / perA[0];
  return badArgument(`${pool.id} does not trade these coins`);
}

export const cetusRouter: Model = {
  'router::check_coin_threshold': ({ vm, args, types: [coin] }) =>
    vm.coin(args[0], coin).amount < vm.u64(args[1]) ? abort(0) : [],
  'router::swap': ({ vm, args, types: [a = '', b = ''] }) => {
    const pool = vm.object(args[1]);
    const held = { [a]: { amount: vm.burn(args[2], a) }, [b]: { amount: vm.burn(args[3], b) } };
    const aToB = vm.bool(args[4]);
    const [from, into] = aToB ? [a, b] : [b, a];
    const given = held[from] ?? abort(0);
    const sold = vm.debit(given, vm.bool(args[8]) ? given.amount : vm.u64(args[6]));
    const bought = exchange(pool, from, into, sold);
    vm.emit(`${PACKAGES.cetus}::pool::SwapEvent`, {
      atob: aToB,
      pool: pool.id,
      amount_in: String(sold),
      amount_out: String(bought),
    });
    return [a, b].map((coin) =>
      vm.makeCoin(coin, (held[coin]?.amount ?? 0n) + (coin === into ? bought : 0n)),
    );
  },
};

function fillOrder(
  { vm, args, self, types: [base = '', quote = ''] }: Invocation,
  buysBase: boolean,
): Value[] {
  const pool = vm.object(args[0]);
  const [from, into] = buysBase ? [quote, base] : [base, quote];
  const sold = vm.burn(args[1], from);
  const bought = exchange(pool, from, into, sold);
  if (bought < vm.u64(args[3])) abort(12);
  const fee = vm.coin(args[2]);
  vm.emit(`${self}::order_info::OrderFilled`, {
    pool_id: pool.id,
    taker_is_bid: buysBase,
    base_quantity: String(buysBase ? bought : sold),
    quote_quantity: String(buysBase ? sold : bought),
  });
  const change = vm.makeCoin(fee.coin, vm.destroy(args[2]));
  return [...[base, quote].map((coin) => vm.makeCoin(coin, coin === into ? bought : 0n)), change];
}

export const deepBook: Model = {
  'balance_manager::generate_proof_as_owner': ({ vm }) => [vm.number(0n)],
  // An order rests in the book and is never filled, so no coins move.
  'pool::place_limit_order': ({ vm, args, self }) => {
    vm.emit(`${self}::order_info::OrderPlaced`, {
      pool_id: vm.object(args[0]).id,
      price: String(vm.u64(args[6])),
      placed_quantity: String(vm.u64(args[7])),
      is_bid: vm.bool(args[8]),
    });
    return [];
  },
  'pool::swap_exact_base_for_quote': (call) => fillOrder(call, false),
  'pool::swap_exact_quote_for_base': (call) => fillOrder(call, true),
};
