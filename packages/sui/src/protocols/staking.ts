import { SYSTEM } from '../move-types.ts';
import type { Protocol } from './protocol.ts';

export const STAKING: Protocol[] = [
  {
    name: 'Sui staking',
    id: SYSTEM,
    calls: { unstake: /::redeem_fungible_staked_sui/, configure: /^staking_pool::|::convert_to_fungible/ },
  },
  {
    name: 'SpringSui',
    id: '0xb0575765166030556a6eafd3b1b970eba8183ff748860680245b9edd41c716e7',
    calls: { prepare: /^weight::rebalance/ },
  },
  {
    name: 'AlphaFi stSUI',
    id: '0xc35ee7fee75782806890cf8ed8536b52b4ba0ace0fb46b944f1155cc5945baa3',
    also: ['0x059f94b85c07eb74d2847f8255d8cc0a67c9a8dcc039eabf9f8b9e23a0de2700'],
  },
  {
    name: 'Haedal',
    id: '0xbde4ba4c2e274a60ce15c1cfff9e5c42e41654ac8b6d906a57efa4bd3c29f47d',
    also: ['0x19e6ea7f5ced4f090e20da794cc80349a03e638940ddb95155a4e301f5f4967c'],
    entryModules: /^interface$/,
  },
  {
    name: 'Volo',
    id: '0x549e8b69270defbfafd4f94e17ec44cdbdd99820b33bda2278dea3b9a32d3f55',
    also: ['0x68d22cf8bdbcd11ecba1e094922873e4080d4d11133e2443fddda0bfd11dae20'],
  },
  { name: 'Aftermath afSUI', id: '0x7f6ce7ade63857c4fd16ef7783fed2dfc4d7fb7e40615abdb653030b76aef0c6' },
  {
    name: 'Walrus',
    id: '0xfdc88f7d7cf30afab2f82e8380d11ee8f70efb90e863d1de8616fae1bb09ea77',
    calls: { store: /^(system|blob|shared_blob|storage_resource)::/ },
  },
];
