import { type NotableEvent, revealDetails, shortId } from '@shadowright/core';
import type { ChoreView, Notice } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import { nameOf } from '../wallets/directory.ts';
import { memoryAt } from '../wallets/precedents.ts';
import { wordsFor } from './words.ts';

export type NoticeNeeds = Needs<'bus' | 'clock' | 'directory' | 'sealKeys'>;

/** What the owner is told of their wallet's events. */
export async function noticesOf(
  needs: NoticeNeeds,
  chores: ChoreView[],
  events: NotableEvent[],
): Promise<Notice[]> {
  const { directory, sealKeys } = needs;
  const notices = events.map(async (event): Promise<Notice[]> => {
    const { type, data } = event;
    const chore = chores.find(({ id }) => 'chore' in data && id === data.chore);
    if (await changesNothing(needs, event, chore)) return [];
    const [title, body] = wordsFor(event, {
      directory,
      chore,
      reveal: (schema) => revealDetails(sealKeys.secret, data, schema),
    });
    return [
      {
        kind: type.replace('shadowright.permit.', ''),
        at: Date.parse(event.time),
        title: `${title}: ${nameOf(directory, data.wallet) ?? shortId(data.wallet)}`,
        body,
        tag: event.id,
        url: `#/wallets/${data.wallet}${TABS[type] ?? (type.includes('.chore-') ? '/chores' : '')}`,
      },
    ];
  });
  return (await Promise.all(notices)).flat();
}

/** Where on the board the owner can undo it. */
const TABS: Partial<Record<NotableEvent['type'], string>> = {
  'shadowright.permit.signed-in': '/settings',
  'shadowright.permit.agent-added': '/settings',
  'shadowright.permit.policy': '/settings',
};

/** Some licences that are lost had never allowed anything: those in a wallet's past, and a chore's before a hand-over. */
async function changesNothing(
  { bus }: NoticeNeeds,
  event: NotableEvent,
  chore: ChoreView | undefined,
): Promise<boolean> {
  const { type, data, time } = event;
  if (type === 'shadowright.permit.chore-revoked')
    return !chore?.handOver || chore.handOver.since > Date.parse(time);
  if (type !== 'shadowright.permit.revoked' || data.cause !== 'miss') return false;
  return (await memoryAt(bus, data.wallet, data.seq))?.timing === 'replayed';
}
