import { decompress } from '@shadowright/core';

/** What stands for a body that cannot be decompressed. It is no JSON, so its consumer sets the message aside. */
const DAMAGED = 'damaged';

/** A stored message's text. It never throws, since one damaged message must not stop a stream. */
export function textOf(key: string, body: Uint8Array | string): string {
  try {
    return typeof body === 'string' ? body : decompress(body, key);
  } catch {
    return DAMAGED;
  }
}
