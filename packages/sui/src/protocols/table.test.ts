import { describe, expect, it } from 'vitest';
import { activityOf, packageOf } from '../testing/example.ts';
import { PROTOCOLS, protocolName } from './table.ts';

const CALLS = [
  ['Cetus', 'pool_script_v2::swap_a2b', 'swap', 'swap'],
  ['Cetus', 'pool_script_v2::collect_fee', 'claim', 'claim'],
  ['DeepBook', 'pool::place_market_order', 'swap', 'swap'],
  ['DeepBook', 'pool::place_limit_order', 'defi', 'place order'],
  ['DeepBook', 'pool::unstake', 'stake', 'unstake'],
  ['DeepBook v2', 'clob_v2::batch_cancel_order', 'defi', 'cancel order'],
  ['Turbos', 'position_manager::mint', 'defi', 'add liquidity'],
  ['Turbos', 'position_manager::collect', 'claim', 'claim'],
  ['Bluefin', 'gateway::close_position', 'defi', 'remove liquidity'],
  ['Momentum', 'collect::fee', 'claim', 'claim'],
  ['Aftermath', 'swap::swap_exact_in', 'swap', 'swap'],
  ['FlowX', 'router::swap_exact_input', 'swap', 'swap'],
  ['FlowX CLMM', 'position_manager::increase_liquidity', 'defi', 'add liquidity'],
  ['Cetus aggregator', 'router::confirm_swap_v3', 'swap', 'swap'],
  ['7k', 'settle::settle', 'swap', 'swap'],
  ['Aftermath router', 'router::end_router_tx', 'swap', 'swap'],
  ['FlowX aggregator', 'universal_router::settle', 'swap', 'swap'],
  ['Navi aggregator', 'slippage::check_slippage_v2', 'swap', 'swap'],
  ['Navi', 'incentive_v3::entry_deposit', 'defi', 'deposit'],
  ['Navi', 'incentive_v3::claim_reward_entry', 'claim', 'claim'],
  ['Suilend', 'lending_market::deposit_liquidity_and_mint_ctokens', 'defi', 'deposit'],
  ['Suilend', 'lending_market::redeem_ctokens_and_withdraw_liquidity', 'defi', 'redeem'],
  ['Suilend', 'lending_market::borrow_request', 'defi', 'borrow'],
  ['Scallop', 'mint::mint', 'defi', 'deposit'],
  ['Bucket', 'vault::update_position', 'defi', 'borrow'],
  ['Bucket savings', 'saving::withdraw', 'defi', 'withdraw'],
  ['Bucket peg swap', 'pool::swap_in', 'swap', 'swap'],
  ['AlphaLend', 'alpha_lending::add_collateral', 'defi', 'deposit'],
  ['AlphaLend', 'alpha_lending::collect_reward', 'claim', 'claim'],
  ['AlphaFi', 'alphafi_cetus_pool::user_deposit', 'defi', 'deposit'],
  ['Sui staking', 'sui_system::request_withdraw_stake', 'stake', 'unstake'],
  ['SpringSui', 'liquid_staking::mint', 'stake', 'stake'],
  ['AlphaFi stSUI', 'liquid_staking::redeem', 'stake', 'unstake'],
  ['Haedal', 'staking::request_unstake_instant_coin', 'stake', 'unstake'],
  ['Haedal', 'staking::claim_v2', 'claim', 'claim'],
  ['Volo', 'stake_pool::stake', 'stake', 'stake'],
  ['Aftermath afSUI', 'staked_sui_vault::request_stake_and_keep', 'stake', 'stake'],
  ['Walrus', 'staking::stake_with_pool', 'stake', 'stake'],
  ['Walrus', 'staking::request_withdraw_stake', 'stake', 'unstake'],
  ['Walrus', 'system::register_blob', 'other', 'store'],
  ['Sui framework', 'kiosk::purchase', 'nft', 'buy'],
  ['Sui framework', 'kiosk::place_and_list', 'nft', 'list'],
  ['Sui framework', 'kiosk::delist', 'nft', 'delist'],
  ['Sui framework', 'kiosk::take', 'nft', 'move'],
  ['Sui framework', 'kiosk::withdraw', 'claim', 'claim'],
  ['TradePort', 'kiosk_listings::buy', 'nft', 'buy'],
  ['TradePort', 'kiosk_biddings::accept_bid', 'nft', 'sell'],
  ['TradePort', 'kiosk_biddings::claim_bid', 'nft', 'buy'],
  ['SuiNS', 'payment::register', 'nft', 'register'],
  ['SuiNS', 'controller::set_target_address', 'other', 'configure'],
  ['Sui Bridge', 'bridge::send_token', 'other', 'bridge'],
  ['Circle CCTP', 'deposit_for_burn::deposit_for_burn', 'other', 'bridge'],
  ['Pyth', 'pyth::update_single_price_feed', 'other', 'update price'],
  ['Wormhole', 'vaa::parse_and_verify', 'other', 'parse and verify'],
] as const;

describe('the protocol table', () => {
  it.each(CALLS)('%s: %s is %s, %s', (protocol, call, category, verb) => {
    const { action } = activityOf({ does: [`${packageOf(protocol)}::${call}`] });
    expect([protocolName(action.target), action.category, action.verb]).toEqual([protocol, category, verb]);
  });

  it('has a row above for every protocol', () => {
    expect(new Set(CALLS.map(([name]) => name))).toEqual(new Set(PROTOCOLS.map(({ name }) => name)));
  });

  it('lists each package once, by its full id', () => {
    const ids = PROTOCOLS.flatMap(({ id, also = [] }) => [id, ...also]);
    expect([...new Set(ids)].filter((id) => /^0x[0-9a-f]{64}$/.test(id))).toEqual(ids);
  });
});
