/** Whose senders are sampled. Each is named by the package version that first defined it. */
export const EVENT_TYPES: readonly string[] = [
  '0x3::validator::StakingRequestEvent',
  '0x3::validator::UnstakingRequestEvent',
  // Cetus, Turbos, Bluefin and Momentum. An aggregator's swap emits these too.
  '0x1eabed72c53feb3805120a081dc15963c204dc8d091542592abaf7a35689b2fb::pool::SwapEvent',
  '0x91bfbc386a41afcfd9b2533058d7e915a1d3829089cc268ff4333d54d6339ca1::pool::SwapEvent',
  '0x3492c874c1e3b3e2984e8c41b589e642d4d0a5d6459e5a9cfc2d52fd7c89c267::events::AssetSwap',
  '0x70285592c97965e811e0c6f98dccc3a9c2b4ad854b3594faab9597ada267b860::trade::SwapEvent',
  // DeepBook
  '0x2c8d603bc51326b8c13cef9dd07031a408a48dddb541963357661df5d3204809::order_info::OrderFilled',
  '0x2c8d603bc51326b8c13cef9dd07031a408a48dddb541963357661df5d3204809::order_info::OrderPlaced',
];
