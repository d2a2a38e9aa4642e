import type { Protocol } from './protocol.ts';

export const EXCHANGES: Protocol[] = [
  {
    name: 'Cetus',
    id: '0x1eabed72c53feb3805120a081dc15963c204dc8d091542592abaf7a35689b2fb',
    also: [
      '0x25ebb9a7c50eb17b3fa9c5a30fb8b5ad8f97caaf4928943acbcff7153dfee5e3',
      '0x996c4d9480708fb8b92aa7acf819fb0497b5ec8e65ba06601cae2fb6db3312c3',
      '0xae9c208cf58fd5ba36737c9ee5dcfa7f152d0fb5a5a99eebb7c881ebc2fe59e0',
    ],
    signatures: [{ call: /::check_coin_threshold$/, minimum: 1 }],
    entryModules: /^(pool_script(_v\d+)?|router)$/,
  },
  {
    name: 'DeepBook',
    id: '0x2c8d603bc51326b8c13cef9dd07031a408a48dddb541963357661df5d3204809',
    also: [
      '0xcaf6ba059d539a97646d47f0b9ddf843e138d215e2a12ca1f4585d386f7aec3a',
      '0xb29d83c26cdd2a64959263abbcfc4a6937f0c9fccaf98580ca56faded65be244',
      '0x00c1a56ec8c4c623a848b2ed2f03d23a25d17570b670c22106f336eb933785cc',
      '0x2d93777cc8b67c064b495e8606f2f8f5fd578450347bbe7b36e0bc03963c1c40',
      '0x337f4f4f6567fcd778d5454f27c16c70e2f274cc6377ea6249ddf491482ef497',
      '0x0e735f8c93a95722efd73521aca7a7652c0bb71ed1daf41b26dfd7d1ff71f748',
    ],
    signatures: [
      { call: /^pool::swap_exact_(base_for_quote|quote_for_base)$/, minimum: 3 },
      { call: /^pool::place_limit_order$/, varies: [3], order: { price: 6, quantity: 7, isBid: 8 } },
      { call: /^pool::place_market_order$/, varies: [3] },
      // Only the wallet's own orders can be cancelled, whichever pool they are in.
      { call: /^pool::cancel_orders?$/, varies: [0, 3] },
      { call: /^pool::cancel_all_orders$/, varies: [0] },
    ],
    entryModules: /^(pool|balance_manager)$/,
  },
  {
    name: 'DeepBook v2',
    id: '0x000000000000000000000000000000000000000000000000000000000000dee9',
    signatures: [
      { call: /^clob_v2::place_limit_order$/, varies: [1] },
      { call: /^clob_v2::(batch_)?cancel_order$/, varies: [0, 1] },
    ],
  },
  {
    name: 'Turbos',
    id: '0x91bfbc386a41afcfd9b2533058d7e915a1d3829089cc268ff4333d54d6339ca1',
    calls: {
      'add liquidity': /^position_manager::mint/,
      'remove liquidity': /^position_manager::burn/,
      claim: /::collect/,
    },
    entryModules: /^(swap_router|position_manager)$/,
  },
  {
    name: 'Bluefin',
    id: '0x3492c874c1e3b3e2984e8c41b589e642d4d0a5d6459e5a9cfc2d52fd7c89c267',
    entryModules: /^gateway$/,
  },
  {
    name: 'Momentum',
    id: '0x70285592c97965e811e0c6f98dccc3a9c2b4ad854b3594faab9597ada267b860',
    calls: { claim: /^collect::/ },
  },
  {
    name: 'Aftermath',
    id: '0xefe170ec0be4d762196bedecd7a065816576198a6527c99282a2551aaa7da38c',
    also: ['0xc4049b2d1cc0f6e017fda8260e4377cecd236bd7f56a54fee120816e72e2e0dd'],
    entryModules: /^(swap|deposit|withdraw)$/,
  },
  {
    name: 'FlowX',
    id: '0xba153169476e8c3114962261d1edc70de5ad9781b83cc617ecc8c1923191cae0',
    entryModules: /^router$/,
  },
  {
    name: 'FlowX CLMM',
    id: '0x25929e7f29e0a30eb4e692952ba1b5b65a3a4d65ab5f2a32e1ba3edcb587f26d',
    entryModules: /^(swap_router|position_manager)$/,
  },
  {
    name: 'Cetus aggregator',
    id: '0xffd4058af7d6f6d66c335930cced8c91e38ec943e2392232aee27e8127e684e9',
    also: [
      '0x33ec64e9bb369bf045ddc198c81adbf2acab424da37465d95296ee02045d2b17',
      '0xeffc8ae61f439bb34c9b905ff8f29ec56873dcedf81c7123ff2f1f67c45ec302',
    ],
    aggregator: true,
    calls: { swap: /^router::/ },
    signatures: [
      // The first argument is the id of a quote.
      { call: /^router::new_swap_context$/, varies: [0], minimum: 2 },
      { call: /^router::new_swap_context_v\d+$/, varies: [0] },
      { call: /^utils::check_coin_threshold$/, minimum: 1 },
    ],
  },
  {
    name: '7k',
    id: '0x17c0b1f7a6ad73f51268f16b8c06c049eecc2f28a270cdd29c06e3d2dea23302',
    also: [
      '0x62412b7268c35f3808336aee57a52836501f40b8ba5d936f8ad275e672befd04',
      '0x7ea6e27ad7af6f3b8671d59df1aaebd7c03dddab893e52a714227b2f4fe91519',
      '0xe8f996ea6ff38c557c253d3b93cfe2ebf393816487266786371aa4532a9229f2',
    ],
    aggregator: true,
    calls: { swap: /^settle::/ },
    signatures: [{ call: /^settle::settle$/, minimum: 4 }],
  },
  {
    name: 'Aftermath router',
    id: '0xe5099fcd45747074d0ef5eabce07a9bd1c3b0c1862435bf2a09c3a81e0604373',
    aggregator: true,
    calls: { swap: /^router::/ },
    entryModules: /^router$/,
  },
  {
    name: 'FlowX aggregator',
    id: '0xc263060d3cbb4155057f0010f92f63ca56d5121c298d01f7a33607342ec299b0',
    aggregator: true,
    calls: { swap: /^universal_router::/ },
  },
  {
    name: 'Navi aggregator',
    id: '0x88dfe5e893bc9fa984d121e4d0d5b2e873dc70ae430cf5b3228ae6cb199cb32b',
    aggregator: true,
    calls: { swap: /^slippage::/ },
  },
];
