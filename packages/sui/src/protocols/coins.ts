import { type CoinAmount, coinName, inCoins, SUI } from '@shadowright/core';
import { nameOfType } from '../move-types.ts';

export interface KnownCoin {
  symbol: string;
  decimals: number;
}

export const DEEP = '0xdeeb7a4662eec9f2f3def03fb937a663dddaa2e215b8078a284d026b7946c270::deep::DEEP';

/** Symbol, decimals, a price in dollars that is right only in its order of magnitude, and type. */
export const KNOWN_COINS = new Map<string, KnownCoin & { dollars: number }>(
  (
    [
      ['SUI', 9, 2, SUI],
      ['DEEP', 6, 0.05, DEEP],
      ['USDC', 6, 1, '0xdba34672e30cb065b1f93e3ab55318768fd6fef66c15942c9f7cb846e2f900e7::usdc::USDC'],
      ['wUSDC', 6, 1, '0x5d4b302506645c37ff133b98c4b50a5ae14841659738d6d733d59d0d217a93bf::coin::COIN'],
      ['wUSDT', 6, 1, '0xc060006111016b8a020ad5b33834984a437aaa7d3c74c18e09a95d48aceab08c::coin::COIN'],
      ['ETH', 8, 3000, '0xd0e89b2af5e4910726fbcd8b8dd37bb79b29e5f83f7491bca830e94f7f226d29::eth::ETH'],
      ['WAL', 9, 0.2, '0x356a26eb9e012a68958082340d4c4116e7f55615cf27affcff209cf0ae544f59::wal::WAL'],
      [
        'sSUI',
        9,
        2,
        '0x83556891f4a0f233ce7b05cfe7f957d4020492a34f5405b2cb9377d060bef4bf::spring_sui::SPRING_SUI',
      ],
      ['stSUI', 9, 2, '0xd1b72982e40348d069bb1ff701e634c117bb5f741f44dff91e472d3b01461e55::stsui::STSUI'],
      ['haSUI', 9, 2, '0xbde4ba4c2e274a60ce15c1cfff9e5c42e41654ac8b6d906a57efa4bd3c29f47d::hasui::HASUI'],
      ['vSUI', 9, 2, '0x549e8b69270defbfafd4f94e17ec44cdbdd99820b33bda2278dea3b9a32d3f55::cert::CERT'],
    ] as const
  ).map(([symbol, decimals, dollars, type]) => [type, { symbol, decimals, dollars }]),
);

/** By full type, so a coin that copies a symbol is not known. */
export function knownCoin(type: string): KnownCoin | undefined {
  const known = KNOWN_COINS.get(type);
  return known && { symbol: known.symbol, decimals: known.decimals };
}

/** Anyone can give a coin such a name. That changes how a transaction is described, and never what it may spend. */
const PEGS = [
  { name: /USD/i, decimals: 6, dollars: 1 },
  { name: /BTC/i, decimals: 8, dollars: 80_000 },
];

/** Good enough to tell a fee from a payment, and for nothing else. Undefined where nothing says what a coin is worth. */
export function roughDollars({ coin, amount }: CoinAmount): number | undefined {
  const known = KNOWN_COINS.get(coin) ?? PEGS.find(({ name }) => name.test(nameOfType(coin).name));
  return known && (Number(amount) / 10 ** known.decimals) * known.dollars;
}

/** @example describeAmount(SUI, 1_500_000_000n) // '1.5 SUI' */
export function describeAmount(coin: string, amount: bigint): string {
  const known = knownCoin(coin);
  if (!known) return `${amount} units of ${coinName(coin)}`;
  return `${inCoins(amount, known.decimals)} ${known.symbol}`;
}
