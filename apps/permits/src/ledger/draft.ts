import { keyOf } from '@shadowright/bus';
import type { Network } from '@shadowright/core';
import type { PermitEvent } from '@shadowright/shared';

type DraftOf<Event> = Event extends { type: `shadowright.permit.${infer Name}`; data: infer Data }
  ? { name: Name } & Omit<Data, 'wallet' | 'entry' | 'seq'>
  : never;

/** An event before it has a place in a ledger. */
export type Draft = DraftOf<PermitEvent>;

export function toEvent(
  { name, ...details }: Draft,
  place: { network: Network; wallet: string; entry: number; seq: number; now: number },
): PermitEvent {
  const { network, wallet, entry, seq, now } = place;
  return {
    specversion: '1.0',
    id: keyOf(wallet, entry),
    source: `/shadowright/${network}`,
    type: `shadowright.permit.${name}`,
    subject: wallet,
    time: new Date(now).toISOString(),
    datacontenttype: 'application/json',
    data: { wallet, entry, seq, ...details },
  } as PermitEvent;
}
