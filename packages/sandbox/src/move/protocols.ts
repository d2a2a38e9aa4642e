import { SUI } from '@shadowright/core';
import { madeUpAddress } from '../random.ts';
import { allowance, stdlib } from './allowance.ts';
import { cetusRouter, deepBook, exchange } from './exchanges.ts';
import { framework } from './framework.ts';
import { abort, badArgument, type Invocation, type Model, type Value } from './machine.ts';
import { ONE_SUI, type Protocol, TYPES, VALIDATOR } from './mainnet.ts';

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

const bridge: Model = {
  'bridge::send_token': ({ vm, args, self, types: [coin = ''] }) => {
    vm.emit(`${self}::bridge::TokenDepositedEvent`, { amount: String(vm.burn(args[3], coin)) });
    return [];
  },
};

/** The sandbox cannot execute Move. These stand in for it, with prices and rewards that no transaction moves. */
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
  bridge,
};
