import { bcs } from '@mysten/sui/bcs';
import { DAY, HOUR } from '@shadowright/core';

const EPOCH_MS = DAY;
/** Prepared bytes may have to wait for their owner. */
const SHORTEST_LIFE_MS = 3 * HOUR;

export interface EpochNow {
  epoch: number;
  /** By the chain's own time. */
  elapsedMs: number;
}

/** The same unsigned bytes, expiring with this epoch or, near its end, the next. Sui enforces no finer expiry. */
export function withShortestExpiry(base64: string, { epoch, elapsedMs }: EpochNow): string {
  const last = EPOCH_MS - elapsedMs < SHORTEST_LIFE_MS ? epoch + 1 : epoch;
  const { V1: data } = bcs.TransactionData.fromBase64(base64);
  // Where no gas coin guards against a replay, the node has added a window and a nonce that do.
  const window = data.expiration.ValidDuring ?? data.expiration.Validity;
  if (window) Object.assign(window, { minEpoch: `${epoch}`, maxEpoch: `${last}` });
  const expiration = window ? data.expiration : { Epoch: last };
  return bcs.TransactionData.serialize(
    { V1: { ...data, expiration } },
    { maxSize: 2 * base64.length },
  ).toBase64();
}
