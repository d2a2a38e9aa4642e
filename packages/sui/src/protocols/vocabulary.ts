import { memoize } from '../memoize.ts';
import { nameOfType } from '../move-types.ts';
import { type Intent, lookUp, type Vocabulary } from './intents.ts';

/** What Move authors call things, matched against `module::function` in snake case. */
const CALLS: Vocabulary = {
  prepare:
    /flash_?loan|::generate_proof|::(check|assert|verify|refresh|accrue)_|::parse_and_verify|^(utils?|hot_potato_vector)::/,
  'update price': /::(update|set|push)_\w*(price|oracle)|oracle\w*::(update|set|push|price_)/,
  bridge:
    /(^|_)bridge\w*::(send|claim|deposit|transfer|withdraw|redeem)|::bridge(_|$)|::deposit_for_burn|^(transfer_tokens|complete_transfer)\w*::|^oft\w*::send|^ntt::(transfer|release)/,
  'remove liquidity': /::(\w+_)?((remove|decrease)_liquidity|close_position|zap_out)/,
  'add liquidity': /::(\w+_)?((add|increase|provide)_liquidity|open_position|zap_in)/,
  delist: /::(\w+_)?(delist|unlist|cancel_listing|cancel_bid|cancel_offer)/,
  'cancel order': /::(\w+_)?cancel_\w*order/,
  swap: /::(\w+_)?(swap|market_order)/,
  'place order': /::(\w+_)?(place|create|add|modify|new)_\w*order|::\w*limit_order/,
  buy: /(listings?|market_?place|nft\w*|kiosk\w*)::(buy|purchase)|::(buy|purchase)_\w*(nft|listing)/,
  sell: /::(accept_(bid|offer)|sell_\w*nft)/,
  list: /::(list|relist|create_listing|place_and_list)(_|$)/,
  bid: /::((place|create|make)_)?(bid|offer)(_|$)/,
  register: /^(payment|register|registrar)::register/,
  renew: /^(payment|renew|registrar)::renew/,
  mint: /nft\w*::\w*mint|::\w*mint\w*_nft/,
  claim:
    /::(?!unstake_)(\w+_)?(claim|harvest|(collect|redeem|withdraw|get)_(\w+_)?(reward|fee|interest|yield))|::collect$|(airdrop|vesting|distributor)\w*::(withdraw|redeem|release|unwrap|unlock)/,
  unstake: /::(\w+_)?(unstake|withdraw_stake|undelegate|unbond)|stak(e|ing)\w*::(redeem|withdraw|unlock)/,
  stake: /::(\w+_)?((re)?stake|delegate)(_|$)|stak(e|ing)\w*::(mint|deposit|lock)/,
  liquidate: /::(\w+_)?liquidate/,
  repay: /::(\w+_)?repay/,
  borrow: /::(\w+_)?borrow(?!_(mut|val|uid))/,
  withdraw: /::(\w+_)?(withdraw|remove_collateral)/,
  deposit: /::(\w+_)?(deposit|supply|lend|add_collateral)(_|$)/,
  redeem: /::(\w+_)?redeem/,
  play: /::(\w+_)?(play|bet|flip|spin|roll|wager|buy_tickets?)(_|$)/,
  burn: /::(\w+_)?(burn|incinerate)(_|$)/,
};

/** The same for event names. They speak for a call whose own name says nothing. */
const EVENTS: Vocabulary = {
  prepare: /flash_loan|repay_flash|swap_result|quote_event/,
  'remove liquidity': /remove_liquidity|liquidity_removed|close_position|position_closed/,
  'add liquidity': /add_liquidity|liquidity_(added|provided)|open_position|position_opened/,
  'place order': /order_placed/,
  swap: /(^|_)swap|order_(fully_)?filled/,
  'cancel order': /orders?_cancell?ed/,
  buy: /item_purchased/,
  delist: /item_delisted/,
  list: /item_listed/,
  unstake: /(^|_)unstak/,
  stake: /(^|_)(staked?|staking_request)(_event|$)/,
  liquidate: /(^|_)liquidat(e|ion)/,
  borrow: /^borrow(ed)?(_event|$)/,
  repay: /^repay(_event|$)/,
  withdraw: /^withdrawn?(_event|$)/,
  deposit: /^deposit(ed)?(_event|$)/,
  trade: /trade_executed/,
  claim: /(^|_)(claim|harvest)|collect_(fee|reward)|(fee|reward)_collected/,
};

export const snakeCase = memoize((name): string =>
  name.replace(/(?<=[a-z0-9])(?=[A-Z])/g, '_').toLowerCase(),
);

/** @example intentOfName('pool_script::swap_a2b') // 'swap' */
export function intentOfName(name: string): Intent | null {
  return lookUp(CALLS, snakeCase(name)) ?? null;
}

export const intentOfEvent = memoize(
  (type): Intent | null => lookUp(EVENTS, snakeCase(nameOfType(type).name)) ?? null,
);
