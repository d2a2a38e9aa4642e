import { rememberedIn, Store } from '../store.ts';

/** Kept for this tab only: a loopback port may belong to another program tomorrow. */
export const token = rememberedIn(sessionStorage, 'token');

/** An owner's sign-in expires and can be revoked, so a site with a certificate keeps it for the next visit. */
const kept = rememberedIn(localStorage, 'sign-in');
if (token.get() === null) token.set(kept.get());

export function keepSignIn(ownerToken: string): void {
  if (location.protocol === 'https:') kept.set(ownerToken);
  token.set(ownerToken);
}

/** Whether the last token was dropped because the API refused it. */
export const tokenRefused = new Store(false);

/** Set while an order waits for a sign-in. Resolve it with false to drop the order. */
export const waitingOrder = new Store<PromiseWithResolvers<boolean> | null>(null);

export async function nextSignIn(): Promise<boolean> {
  const waiting = waitingOrder.get() ?? Promise.withResolvers<boolean>();
  waitingOrder.set(waiting);
  return waiting.promise.finally(() => waitingOrder.set(null));
}

token.subscribe(() => {
  if (token.get() === null) return kept.set(null);
  tokenRefused.set(false);
  waitingOrder.get()?.resolve(true);
});
