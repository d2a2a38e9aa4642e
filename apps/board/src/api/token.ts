import { rememberedIn, Store } from '../store.ts';

/** Kept for this tab only: a loopback port may belong to another program tomorrow. */
export const token = rememberedIn(sessionStorage, 'token');

/** Whether the last token was dropped because the API refused it. */
export const tokenRefused = new Store(false);

token.subscribe(() => {
  if (token.get() !== null) tokenRefused.set(false);
});
