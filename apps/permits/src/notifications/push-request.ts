import { createECDH, createHmac } from 'node:crypto';
import { DAY } from '@shadowright/core';
import type { PushSubscription } from '@shadowright/shared/api';
import { generateRequestDetails } from 'web-push';
import { TOKEN_SECRET } from '../access/tokens.ts';
import type { Needs } from '../parts.ts';

/** How long a push service keeps a message for a device that is off. */
const KEPT_SECONDS = (7 * DAY) / 1000;

/** How this instance identifies itself to push services (RFC 8292). */
export interface Vapid {
  subject: string;
  publicKey: string;
  privateKey: string;
}

/** The key comes from the tokens' secret, so that ending every sign-in also ends every subscription. */
export function vapidOf({ keys, settings }: Needs<'keys' | 'settings'>): Vapid {
  const privateKey = createHmac('sha256', keys.secret(TOKEN_SECRET)).update('web push').digest();
  const curve = createECDH('prime256v1');
  curve.setPrivateKey(privateKey);
  return {
    subject: settings.BOARD_URL?.startsWith('https:') ? settings.BOARD_URL : 'https://shadowright.invalid',
    publicKey: curve.getPublicKey('base64url'),
    privateKey: privateKey.toString('base64url'),
  };
}

/** The message, encrypted for one browser. It throws if the subscription's keys are not a browser's. */
export function pushRequest(
  vapid: Vapid,
  to: PushSubscription,
  message: object,
): Pick<RequestInit, 'headers' | 'body'> {
  const { headers, body } = generateRequestDetails(to, JSON.stringify(message), {
    vapidDetails: vapid,
    TTL: KEPT_SECONDS,
  });
  return { headers, body: new Uint8Array(body) };
}
