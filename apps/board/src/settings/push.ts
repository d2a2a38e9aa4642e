import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** Why this browser cannot be notified, if it cannot. */
export function whyNoPush(): string | undefined {
  if (!isSecureContext) return 'Browsers allow notifications only from a page that is served over HTTPS.';
  if (!('PushManager' in window)) {
    return 'This browser has no push notifications. On an iPhone, add this page to the Home Screen first.';
  }
  return Notification.permission === 'denied'
    ? 'Notifications from this page are blocked. Allow them in your browser’s settings.'
    : undefined;
}

/** The id by which the API lists this browser's subscription, if it has one. */
export async function ownSubscriptionId(): Promise<string | null> {
  const registration = await navigator.serviceWorker?.getRegistration();
  const subscription = await registration?.pushManager?.getSubscription();
  return subscription
    ? bytesToHex(sha256(new TextEncoder().encode(subscription.endpoint))).slice(0, 32)
    : null;
}

export async function subscribe(applicationServerKey: string): Promise<PushSubscriptionJSON> {
  // First, because Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== 'granted')
    throw new Error('The browser was not allowed to notify you.');
  await navigator.serviceWorker.register('service-worker.js');
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    // The browser holds a subscription under a key that the instance no longer has.
    if (error.name !== 'InvalidStateError') throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  return subscription.toJSON();
}
