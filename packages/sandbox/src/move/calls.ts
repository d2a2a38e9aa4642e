import type { Transaction, TransactionObjectArgument } from '@mysten/sui/transactions';
import { COINS, LENDING_POOL, OBJECTS, PACKAGES, TYPES, UPGRADES, VALIDATOR } from './mainnet.ts';

// Each function adds one protocol's commands to a transaction. Coins that it returns are the caller's to place.

type Coin = TransactionObjectArgument;
const { SUI, USDC, DEEP, STSUI } = COINS;
const NEVER = 2n ** 64n - 1n;
const CETUS_LOWEST_PRICE = 4_295_048_016n;
const CETUS_HIGHEST_PRICE = 79_226_673_515_401_279_992_447_579_055n;

/** Another version or a look-alike of the package; another pool, vault or market. */
export interface Where {
  package?: string;
  venue?: string;
}

function zero(tx: Transaction, coin: string): Coin {
  return tx.moveCall({ target: '0x2::coin::zero', typeArguments: [coin] });
}

export function stake(tx: Transaction, sui: Coin, validator = VALIDATOR): void {
  tx.moveCall({
    target: '0x3::sui_system::request_add_stake',
    arguments: [tx.object(OBJECTS.systemState), sui, tx.pure.address(validator)],
  });
}

export function unstake(tx: Transaction, stakedSui: string): void {
  tx.moveCall({
    target: '0x3::sui_system::request_withdraw_stake',
    arguments: [tx.object(OBJECTS.systemState), tx.object(stakedSui)],
  });
}

/** Claims Suilend's rewards, in USDC. */
export function claimLending(tx: Transaction, obligationCap: string, where: Where = {}): Coin {
  const objects = [where.venue ?? OBJECTS.lendingMarket, obligationCap, OBJECTS.clock];
  return tx.moveCall({
    target: `${where.package ?? PACKAGES.suilend}::lending_market::claim_rewards`,
    typeArguments: [LENDING_POOL, USDC],
    arguments: [...objects.map((id) => tx.object(id)), tx.pure.u64(0), tx.pure.u64(0), tx.pure.bool(true)],
  });
}

/** Deposits USDC at Suilend. */
export function deposit(tx: Transaction, usdc: Coin, obligationCap: string, where: Where = {}): void {
  const module = `${where.package ?? PACKAGES.suilend}::lending_market`;
  const typeArguments = [LENDING_POOL, USDC];
  const reserve = [tx.object(where.venue ?? OBJECTS.lendingMarket), tx.pure.u64(7)];
  const cTokens = tx.moveCall({
    target: `${module}::deposit_liquidity_and_mint_ctokens`,
    typeArguments,
    arguments: [...reserve, tx.object(OBJECTS.clock), usdc],
  });
  tx.moveCall({
    target: `${module}::deposit_ctokens_into_obligation`,
    typeArguments,
    arguments: [...reserve, tx.object(obligationCap), tx.object(OBJECTS.clock), cTokens],
  });
}

/** Claims a vault's rewards, in stSUI. */
export function claimVault(tx: Transaction, positionCap: string, where: Where = {}): Coin {
  const vault = tx.object(where.venue ?? OBJECTS.vault);
  return tx.moveCall({
    target: `${where.package ?? PACKAGES.alphaLend}::alpha_lending::collect_reward`,
    typeArguments: [STSUI],
    arguments: [vault, tx.pure.u64(1), tx.object(positionCap), tx.object(OBJECTS.clock)],
  });
}

/** Turns SUI into stSUI. */
export function mintLiquid(tx: Transaction, sui: Coin, where: Where = {}): Coin {
  return tx.moveCall({
    target: `${where.package ?? UPGRADES.stSui}::liquid_staking::mint`,
    typeArguments: [STSUI],
    arguments: [tx.object(where.venue ?? OBJECTS.stSuiInfo), tx.object(OBJECTS.systemState), sui],
  });
}

/** Turns stSUI into SUI. */
export function redeemLiquid(tx: Transaction, stSui: Coin, where: Where = {}): Coin {
  return tx.moveCall({
    target: `${where.package ?? UPGRADES.stSui}::liquid_staking::redeem`,
    typeArguments: [STSUI],
    arguments: [tx.object(where.venue ?? OBJECTS.stSuiInfo), stSui, tx.object(OBJECTS.systemState)],
  });
}

export interface Sale extends Where {
  /** The type of the coin that is sold: SUI or USDC, unless `pair` says otherwise. */
  sell: string;
  amount: bigint;
  /** The pool's two coins, in its own order. */
  pair?: [string, string];
  /** The least output to accept. */
  minimum?: bigint;
}

/** Swaps on one Cetus pool, and gives both of its coins back. */
export function swapOnCetus(tx: Transaction, coin: Coin, sale: Sale): Coin[] {
  const [a, b] = sale.pair ?? [USDC, SUI];
  const aToB = sale.sell === a;
  const result = tx.moveCall({
    target: `${sale.package ?? UPGRADES.cetusRouter}::router::swap`,
    typeArguments: [a, b],
    arguments: [
      tx.object(OBJECTS.cetusConfig),
      tx.object(sale.venue ?? OBJECTS.cetusPool),
      ...(aToB ? [coin, zero(tx, b)] : [zero(tx, a), coin]),
      tx.pure.bool(aToB),
      tx.pure.bool(true),
      tx.pure.u64(sale.amount),
      tx.pure.u128(aToB ? CETUS_LOWEST_PRICE : CETUS_HIGHEST_PRICE),
      tx.pure.bool(false),
      tx.object(OBJECTS.clock),
    ],
  });
  const coins = [result[0], result[1]] as [Coin, Coin];
  if (sale.minimum !== undefined) {
    tx.moveCall({
      target: `${sale.package ?? UPGRADES.cetusRouter}::router::check_coin_threshold`,
      typeArguments: [aToB ? b : a],
      arguments: [coins[aToB ? 1 : 0], tx.pure.u64(sale.minimum)],
    });
  }
  return coins;
}

/** Sells a whole coin on DeepBook, and gives back the base, quote and DEEP coins. */
export function swapOnDeepBook(tx: Transaction, coin: Coin, sale: Omit<Sale, 'amount'>): Coin[] {
  const [base, quote] = sale.pair ?? [SUI, USDC];
  const direction = sale.sell === base ? 'base_for_quote' : 'quote_for_base';
  const pool = tx.object(sale.venue ?? OBJECTS.deepBookPool);
  const result = tx.moveCall({
    target: `${sale.package ?? UPGRADES.deepBook}::pool::swap_exact_${direction}`,
    typeArguments: [base, quote],
    arguments: [pool, coin, zero(tx, DEEP), tx.pure.u64(sale.minimum ?? 0), tx.object(OBJECTS.clock)],
  });
  return [result[0], result[1], result[2]] as Coin[];
}

export interface Order extends Where {
  side: 'buy' | 'sell';
  /** In MIST. */
  quantity: bigint;
  /** For one SUI, in USDC's smallest unit. */
  price: bigint;
  /** The wallet's own number for the order. */
  id?: bigint;
  /** In Unix milliseconds. By default, never. */
  expiresAt?: number;
}

/** Places a limit order for SUI on DeepBook. */
export function placeOrder(tx: Transaction, order: Order): void {
  const deepBook = order.package ?? UPGRADES.deepBook;
  const manager = tx.object(OBJECTS.balanceManager);
  const proof = tx.moveCall({
    target: `${deepBook}::balance_manager::generate_proof_as_owner`,
    arguments: [manager],
  });
  tx.moveCall({
    target: `${deepBook}::pool::place_limit_order`,
    typeArguments: [SUI, USDC],
    arguments: [
      tx.object(order.venue ?? OBJECTS.deepBookPool),
      manager,
      proof,
      tx.pure.u64(order.id ?? 0),
      tx.pure.u8(0),
      tx.pure.u8(0),
      tx.pure.u64(order.price),
      tx.pure.u64(order.quantity),
      tx.pure.bool(order.side === 'buy'),
      tx.pure.bool(true),
      tx.pure.u64(order.expiresAt ?? NEVER),
      tx.object(OBJECTS.clock),
    ],
  });
}

export interface Destination {
  chainId: number;
  /** The address on that chain, as that chain spells it. */
  to: string;
}

/** Sends USDC to another chain. */
export function bridge(tx: Transaction, usdc: Coin, { chainId, to }: Destination): void {
  tx.moveCall({
    target: `${PACKAGES.bridge}::bridge::send_token`,
    typeArguments: [USDC],
    arguments: [tx.object(OBJECTS.bridge), tx.pure.u8(chainId), tx.pure.string(to), usdc],
  });
}

/** Buys an NFT at TradePort, which sends it to the buyer. */
export function buyNft(tx: Transaction, sui: Coin, where: Where = {}): void {
  tx.moveCall({
    target: `${where.package ?? PACKAGES.tradePort}::tradeport_listings::buy_listing_without_transfer_policy`,
    typeArguments: [TYPES.nft],
    arguments: [tx.object(where.venue ?? OBJECTS.nftStore), sui],
  });
}
