import { SUI } from '@shadowright/core';
import type { SuiObject } from '../chain/world.ts';
import { madeUpAddress } from '../random.ts';
import { allowance, stdlib } from './allowance.ts';
import { framework } from './framework.ts';
import { abort, badArgument, type Invocation, type Model, type Value } from './machine.ts';
import { ONE_SUI, PACKAGES, type Protocol, TYPES, VALIDATOR } from './mainnet.ts';

/** What `amount` of one of a pool's coins buys of the other. */
function exchange(pool: SuiObject, from: string, into: string, amount: bigint): bigint {
  const { a, b, perA = [1n, 1n] } = pool.terms?.pair ?? {};
  if (from === a && into === b) return (amount * perA[0]) / perA[1];
  if (from === b && into === a) return (amount * perA[1]) / perA[0];
  return badArgument(`${pool.id} does not trade these coins`);
}

function reward({ vm, args, epoch }: Invocation, coin: string): bigint {
  const { rewards } = vm.object(args[0]).terms ?? {};
  if (rewards?.coin !== coin) return badArgument(`it pays no rewards in ${coin}`);
  return rewards.amounts[epoch % rewards.amounts.length] ?? 0n;
}

const typeName = (coin: string): object => ({ name: coin.slice(2) });

function addStake({ vm, args, self, sender, epoch }: Invocation): Value {
  const amount = vm.burn(args[1], SUI);
  if (amount < ONE_SUI) abort(10);
  const validator = vm.address(args[2]);
  vm.emit(`${self}::validator::StakingRequestEvent`, {
    validator_address: validator,
    staker_address: sender,
    epoch: String(epoch),
    amount: String(amount),
  });
  return vm.make(TYPES.stakedSui, { amount, validator });
}

const system: Model = {
  'sui_system::request_add_stake': (call) => {
    call.vm.transfer(addStake(call), call.sender);
    return [];
  },
  'sui_system::request_add_stake_non_entry': (call) => [addStake(call)],
  'sui_system::request_withdraw_stake': ({ vm, args, self, sender }) => {
    const { validator = VALIDATOR } = vm.object(args[1]);
    const principal = vm.destroy(args[1], TYPES.stakedSui);
    const earned = principal / 500n;
    vm.transfer(vm.makeCoin(SUI, principal + earned), sender);
    vm.emit(`${self}::validator::UnstakingRequestEvent`, {
      pool_id: madeUpAddress('staking pool', validator),
      validator_address: validator,
      staker_address: sender,
      principal_amount: String(principal),
      reward_amount: String(earned),
    });
    return [];
  },
};

const suilend: Model = {
  'lending_market::claim_rewards': (call) => {
    const { vm, args, self, types } = call;
    const [, coin = ''] = types;
    vm.object(args[1], TYPES.obligationCap);
    const amount = reward(call, coin);
    vm.emit(`${self}::lending_market::ClaimRewardEvent`, {
      coin_type: typeName(coin),
      liquidity_amount: String(amount),
    });
    return [vm.makeCoin(coin, amount)];
  },
  'lending_market::deposit_liquidity_and_mint_ctokens': ({ vm, args, self, types: [pool, coin = ''] }) => {
    const amount = vm.burn(args[3], coin);
    vm.emit(`${self}::lending_market::MintEvent`, {
      coin_type: typeName(coin),
      liquidity_amount: String(amount),
    });
    return [vm.makeCoin(`${self}::reserve::CToken<${pool},${coin}>`, amount)];
  },
  'lending_market::deposit_ctokens_into_obligation': ({ vm, args, self, types: [pool, coin = ''] }) => {
    vm.object(args[2], TYPES.obligationCap);
    const amount = vm.burn(args[4], `${self}::reserve::CToken<${pool},${coin}>`);
    vm.emit(`${self}::lending_market::DepositEvent`, {
      coin_type: typeName(coin),
      ctoken_amount: String(amount),
    });
    return [];
  },
};

const alphaLend: Model = {
  'alpha_lending::collect_reward': (call) => {
    const [coin = ''] = call.types;
    call.vm.object(call.args[2], TYPES.positionCap);
    return [call.vm.makeCoin(coin, reward(call, coin))];
  },
};

const stSui: Model = {
  'liquid_staking::mint': ({ vm, args, self, types: [coin = ''] }) => {
    const paid = vm.burn(args[2], SUI);
    const minted = exchange(vm.object(args[0]), SUI, coin, paid);
    vm.emit(`${self}::events::Event<${self}::liquid_staking::MintEvent>`, {
      event: { typename: typeName(coin), sui_amount_in: String(paid), lst_amount_out: String(minted) },
    });
    return [vm.makeCoin(coin, minted)];
  },
  'liquid_staking::redeem': ({ vm, args, self, types: [coin = ''] }) => {
    const burnt = vm.burn(args[1], coin);
    if (burnt === 0n) abort(0);
    const paid = exchange(vm.object(args[0]), coin, SUI, burnt);
    vm.emit(`${self}::events::Event<${self}::liquid_staking::RedeemEvent>`, {
      event: { typename: typeName(coin), lst_amount_in: String(burnt), sui_amount_out: String(paid) },
    });
    return [vm.makeCoin(SUI, paid)];
  },
};

const cetusRouter: Model = {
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

const deepBook: Model = {
  'pool::swap_exact_base_for_quote': (call) => fillOrder(call, false),
  'pool::swap_exact_quote_for_base': (call) => fillOrder(call, true),
};

const tradePort: Model = {
  'tradeport_listings::buy_listing_without_transfer_policy': ({
    vm,
    args,
    self,
    sender,
    types: [nft = ''],
  }) => {
    const price = vm.burn(args[1], SUI);
    vm.transfer(vm.make(nft), sender);
    vm.emit(`${self}::tradeport_listings::BuySimpleListingEvent`, { buyer: sender, price: String(price) });
    return [];
  },
};

/** The sandbox cannot execute Move. These stand in for it, with fixed prices and rewards. */
export const MODELS: Record<Protocol, Model> = {
  stdlib,
  framework: { ...framework, ...allowance },
  system,
  suilend,
  alphaLend,
  stSui,
  cetus: {},
  cetusRouter,
  deepBook,
  tradePort,
};
