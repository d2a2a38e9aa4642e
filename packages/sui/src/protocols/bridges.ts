import type { Protocol } from './protocol.ts';

/** Bridges and oracles. */
export const BRIDGES: Protocol[] = [
  {
    name: 'Sui Bridge',
    id: '0x000000000000000000000000000000000000000000000000000000000000000b',
    calls: { bridge: /::(send|claim|approve)_/ },
  },
  {
    name: 'Circle CCTP',
    id: '0x2aa6c5d56376c371f88a6cc42e852824994993cb9bab8d3e6450cbe3cb32b94e',
    also: ['0x08d87d37ba49e785dde270a83f8e979605b03dc552b5548f26fdf2f49bf7ed1b'],
    calls: { bridge: /::(deposit_for_burn|receive_message|handle_receive_message)/ },
  },
  {
    name: 'Pyth',
    id: '0x8d97f1cd6ac663735be08d1d2b6d02a159e711586461306ce60a2b7a6a565a9e',
    calls: { 'update price': /^pyth::/, prepare: /^hot_potato_vector::/ },
    signatures: [{ call: /^pyth::create_authenticated_price_infos_using_accumulator$/, varies: [1] }],
    entryModules: /^pyth$/,
  },
  {
    name: 'Wormhole',
    id: '0x5306f64e312b581766351c07af79c72fcb1cd25147157fdc2f8ad76de9a3fb6a',
    signatures: [
      // A message that Wormhole's guardians signed, and a nonce.
      { call: /^vaa::parse_and_verify$/, varies: [1] },
      { call: /^publish_message::prepare_message$/, varies: [1] },
    ],
  },
];
