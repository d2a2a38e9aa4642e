import type { Protocol } from './protocol.ts';

export const LENDERS: Protocol[] = [
  {
    name: 'Navi',
    id: '0xd899cf7d2b5db716bd2cf55599fb0d5ee38a3061e7b6bb6eebf73fa5bc4c81ca',
    entryModules: /^incentive(_v\d+)?$/,
  },
  {
    name: 'Suilend',
    id: '0xf95b06141ed4a174f239417323bde3f209b972f5930d8521ea38a52aff3a6ddf',
    calls: {
      redeem: /::redeem_ctokens/,
      prepare: /::(rebalance_staker|unstake_sui_from_staker|fulfill_liquidity_request|create_obligation)/,
    },
  },
  {
    name: 'Scallop',
    id: '0xefe8b36d5b2e43728cc323298626b83177803521d195cfb11e15b910e892fddf',
    calls: { deposit: /^mint::mint/ },
  },
  {
    name: 'Bucket',
    id: '0x9f835c21d21f8ce519fec17d679cd38243ef2643ad879e7048ba77374be4036e',
    calls: { borrow: /^vault::update_position/ },
  },
  { name: 'Bucket savings', id: '0x872d08a70db3db498aa7853276acea8091fdd9871b2d86bc8dcb8524526df622' },
  { name: 'Bucket peg swap', id: '0xc2ae6693383e4a81285136effc8190c7baaf0e75aafa36d1c69cd2170cfc3803' },
  { name: 'AlphaLend', id: '0xd631cd66138909636fc3f73ed75820d0c5b76332d1644608ed1c85ea2b8219b4' },
  { name: 'AlphaFi', id: '0x9bbd650b8442abb082c20f3bc95a9434a8d47b4bef98b0832dab57c1a8ba7123' },
];
