import { COINS, LENDING_POOL, OBJECTS, ONE_SUI, ONE_USDC, PACKAGES } from '../move/mainnet.ts';
import { SHARED, type SuiObject, type Terms, World } from './world.ts';

const { SUI, USDC, DEEP, STSUI } = COINS;
const FIRST_PRICE = 2n * ONE_USDC;

/** The pools' terms at a price for one SUI, in USDC's smallest unit. */
const cetusAt = (price: bigint): Terms => ({ pair: { a: USDC, b: SUI, perA: [ONE_SUI, price] } });
const deepBookAt = (price: bigint): Terms => ({ pair: { a: SUI, b: USDC, perA: [price, ONE_SUI] } });

/** Each shared object's type and terms. */
export const VENUES = {
  systemState: [`${PACKAGES.system}::sui_system::SuiSystemState`, {}],
  clock: [`${PACKAGES.framework}::clock::Clock`, {}],
  cetusConfig: [`${PACKAGES.cetus}::config::GlobalConfig`, {}],
  bridge: [`${PACKAGES.bridge}::bridge::Bridge`, {}],
  balanceManager: [`${PACKAGES.deepBook}::balance_manager::BalanceManager`, {}],
  nftStore: [`${PACKAGES.tradePort}::tradeport_listings::Store`, {}],
  stSuiInfo: [
    `${PACKAGES.stSui}::liquid_staking::LiquidStakingInfo<${STSUI}>`,
    { pair: { a: STSUI, b: SUI, perA: [105n, 100n] } },
  ],
  cetusPool: [`${PACKAGES.cetus}::pool::Pool<${USDC},${SUI}>`, cetusAt(FIRST_PRICE)],
  deepBookPool: [`${PACKAGES.deepBook}::pool::Pool<${SUI},${USDC}>`, deepBookAt(FIRST_PRICE)],
  lendingMarket: [
    `${PACKAGES.suilend}::lending_market::LendingMarket<${LENDING_POOL}>`,
    { rewards: { coin: USDC, amounts: [18_400_000n, 21_150_000n, 19_730_000n] } },
  ],
  vault: [
    `${PACKAGES.alphaLend}::alpha_lending::LendingProtocol`,
    { rewards: { coin: STSUI, amounts: [11_840_000_000n, 12_410_000_000n, 12_070_000_000n] } },
  ],
} satisfies Record<keyof typeof OBJECTS, [string, Terms]>;

export type Venue = keyof typeof VENUES;

/** A world with the modelled protocols and coins, and no wallets. */
export function genesis(): World {
  const world = new World();
  for (const [name, [type, terms]] of Object.entries(VENUES))
    world.mint(SHARED, type, { id: OBJECTS[name as Venue], terms });
  world.coins
    .set(SUI, { symbol: 'SUI', name: 'Sui', decimals: 9 })
    .set(USDC, { symbol: 'USDC', name: 'USDC', decimals: 6 })
    .set(DEEP, { symbol: 'DEEP', name: 'DeepBook Token', decimals: 6 })
    .set(STSUI, { symbol: 'stSUI', name: 'AlphaFi Staked SUI', decimals: 9 });
  return world;
}

export function setSuiPrice(world: World, usdc: number): void {
  const units = Math.round(usdc * Number(ONE_USDC));
  if (!Number.isSafeInteger(units) || units < 1)
    throw new RangeError(`A price must be a number of USDC from 0.000001 up, and not ${usdc}.`);
  const reprice = (id: string, terms: Terms): void =>
    world.put({ ...(world.object(id) as SuiObject), terms });
  reprice(OBJECTS.cetusPool, cetusAt(BigInt(units)));
  reprice(OBJECTS.deepBookPool, deepBookAt(BigInt(units)));
}
