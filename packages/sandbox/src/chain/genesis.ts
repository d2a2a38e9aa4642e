import { COINS, LENDING_POOL, OBJECTS, ONE_SUI, ONE_USDC, PACKAGES } from '../move/mainnet.ts';
import { SHARED, type Terms, World } from './world.ts';

const { SUI, USDC, DEEP, STSUI } = COINS;
const SUI_IN_USDC = 2n * ONE_USDC;

/** Each shared object's type and terms. */
export const VENUES = {
  systemState: [`${PACKAGES.system}::sui_system::SuiSystemState`, {}],
  clock: [`${PACKAGES.framework}::clock::Clock`, {}],
  cetusConfig: [`${PACKAGES.cetus}::config::GlobalConfig`, {}],
  nftStore: [`${PACKAGES.tradePort}::tradeport_listings::Store`, {}],
  stSuiInfo: [
    `${PACKAGES.stSui}::liquid_staking::LiquidStakingInfo<${STSUI}>`,
    { pair: { a: STSUI, b: SUI, perA: [105n, 100n] } },
  ],
  cetusPool: [
    `${PACKAGES.cetus}::pool::Pool<${USDC},${SUI}>`,
    { pair: { a: USDC, b: SUI, perA: [ONE_SUI, SUI_IN_USDC] } },
  ],
  deepBookPool: [
    `${PACKAGES.deepBook}::pool::Pool<${SUI},${USDC}>`,
    { pair: { a: SUI, b: USDC, perA: [SUI_IN_USDC, ONE_SUI] } },
  ],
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
