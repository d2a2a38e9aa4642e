import type { Network } from '@shadowright/core';
import { inboxOf } from './names.ts';

export interface NatsOptions {
  /** One or more, separated by commas. */
  url: string;
  network: Network;
  user?: string | undefined;
  password?: string | undefined;
  replicas?: number | undefined;
}

/** From the options, or else from the first URL. */
export function credentialsOf({ url, user, password }: NatsOptions): {
  user: string | undefined;
  pass: string | undefined;
} {
  const first = URL.parse(url.split(',')[0]?.trim() ?? '');
  return {
    user: user ?? (decodeURIComponent(first?.username ?? '') || undefined),
    pass: password ?? (decodeURIComponent(first?.password ?? '') || undefined),
  };
}

/** Each user may subscribe to its own replies only, or the predictor could overhear the judge's look-ups. */
export function inboxPrefixOf(options: NatsOptions): string {
  const { user } = credentialsOf(options);
  return user ? inboxOf(user) : '_INBOX';
}
