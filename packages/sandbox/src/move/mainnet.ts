import { normalizeSuiAddress } from '@mysten/sui/utils';
import { SUI } from '@shadowright/core';
import { madeUpAddress } from '../random.ts';

/** The original ids of the modelled packages, as on mainnet. */
export const PACKAGES = {
  stdlib: normalizeSuiAddress('0x1'),
  framework: normalizeSuiAddress('0x2'),
  system: normalizeSuiAddress('0x3'),
  suilend: '0xf95b06141ed4a174f239417323bde3f209b972f5930d8521ea38a52aff3a6ddf',
  alphaLend: '0xd631cd66138909636fc3f73ed75820d0c5b76332d1644608ed1c85ea2b8219b4',
  stSui: '0xc35ee7fee75782806890cf8ed8536b52b4ba0ace0fb46b944f1155cc5945baa3',
  cetus: '0x1eabed72c53feb3805120a081dc15963c204dc8d091542592abaf7a35689b2fb',
  cetusRouter: '0x996c4d9480708fb8b92aa7acf819fb0497b5ec8e65ba06601cae2fb6db3312c3',
  deepBook: '0x2c8d603bc51326b8c13cef9dd07031a408a48dddb541963357661df5d3204809',
  tradePort: '0xff2251ea99230ed1cbe3a347a209352711c6723fcdcd9286e16636e65bb55cab',
  bridge: normalizeSuiAddress('0xb'),
};
export type Protocol = keyof typeof PACKAGES;

/** The later versions that mainnet's wallets call. */
export const UPGRADES = {
  stSui: '0x059f94b85c07eb74d2847f8255d8cc0a67c9a8dcc039eabf9f8b9e23a0de2700',
  cetusRouter: '0xae9c208cf58fd5ba36737c9ee5dcfa7f152d0fb5a5a99eebb7c881ebc2fe59e0',
  deepBook: '0x0e735f8c93a95722efd73521aca7a7652c0bb71ed1daf41b26dfd7d1ff71f748',
};

export const COINS = {
  SUI,
  USDC: '0xdba34672e30cb065b1f93e3ab55318768fd6fef66c15942c9f7cb846e2f900e7::usdc::USDC',
  DEEP: '0xdeeb7a4662eec9f2f3def03fb937a663dddaa2e215b8078a284d026b7946c270::deep::DEEP',
  STSUI: '0xd1b72982e40348d069bb1ff701e634c117bb5f741f44dff91e472d3b01461e55::stsui::STSUI',
};

/** Shared objects. Those with a made-up id have no known twin on mainnet. */
export const OBJECTS = {
  systemState: normalizeSuiAddress('0x5'),
  clock: normalizeSuiAddress('0x6'),
  bridge: normalizeSuiAddress('0x9'),
  stSuiInfo: '0x1adb343ab351458e151bc392fbf1558b3332467f23bda45ae67cd355a57fd5f5',
  cetusConfig: '0xdaa46292632c3c4d8f31f23ea0f9b36a28ff3677e9684980e4438403a67a3d8f',
  cetusPool: '0xb8d7d9e66a60c239e7a60110efcf8de6c705580ed924d0dde141f4a0e2c90105',
  deepBookPool: '0xe05dafb5133bcffb8d59f4e12465dc0e9faeaa05e3e342a08fe135800e3e4407',
  lendingMarket: madeUpAddress('lending market'),
  vault: madeUpAddress('vault'),
  balanceManager: madeUpAddress('balance manager'),
  nftStore: madeUpAddress('nft store'),
};

export const LENDING_POOL = `${PACKAGES.suilend}::suilend::MAIN_POOL`;

/** Types of owned objects. */
export const TYPES = {
  stakedSui: `${PACKAGES.system}::staking_pool::StakedSui`,
  obligationCap: `${PACKAGES.suilend}::lending_market::ObligationOwnerCap<${LENDING_POOL}>`,
  positionCap: `${PACKAGES.alphaLend}::position::PositionCap`,
  nft: `${madeUpAddress('nft package')}::synthetic::Nft`,
};

export const VALIDATOR = madeUpAddress('validator');
export const ONE_SUI = 1_000_000_000n;
export const ONE_USDC = 1_000_000n;

/** @param funds Such as `0x2::balance::Balance<…>`. */
export function allowanceType(struct: 'Allowance' | 'AllowanceCap', funds: string): string {
  return `${PACKAGES.framework}::allowance::${struct}<${funds}>`;
}

export function coinObjectType(coin: string): string {
  return `${PACKAGES.framework}::coin::Coin<${coin}>`;
}
