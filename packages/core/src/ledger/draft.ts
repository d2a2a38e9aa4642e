import type { KeyObject } from 'node:crypto';
import type { Network } from '../primitives.ts';
import { hideDetails } from './details.ts';
import type { PermitEvent } from './events.ts';

type DraftOf<Event> = Event extends { type: `shadowright.permit.${infer Name}`; data: infer Data }
  ? { name: Name } & Omit<Data, 'wallet' | 'entry' | 'seq' | 'encrypted'> &
      (Data extends { encrypted: string } ? { details: object } : { details?: object })
  : never;

/** An event before it has a place in a ledger. Its `details` are stored as `encrypted`. */
export type Draft = DraftOf<PermitEvent>;

export interface Place {
  network: Network;
  wallet: string;
  entry: number;
  seq: number;
  now: number;
}

export function toEvent(
  draft: Draft,
  { network, wallet, entry, seq, now }: Place,
  secret: KeyObject,
): PermitEvent {
  const { name, details, ...open } = draft as Draft & { details?: object };
  return {
    specversion: '1.0',
    id: `${wallet}.${entry}`,
    source: `/shadowright/${network}`,
    type: `shadowright.permit.${name}`,
    subject: wallet,
    time: new Date(now).toISOString(),
    datacontenttype: 'application/json',
    data: {
      wallet,
      entry,
      seq,
      ...open,
      ...(details && { encrypted: hideDetails(secret, wallet, details) }),
    },
  } as PermitEvent;
}
