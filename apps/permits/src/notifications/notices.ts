import {
  accessDetailsSchema,
  type NotableEvent,
  type Reveal,
  raisedDetailsSchema,
  requestDetailsSchema,
  revealDetails,
  shortId,
  type WalletState,
} from '@shadowright/core';
import type { Notice } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import { describeActivity } from '../views/sentences.ts';
import { nameOf } from '../wallets/directory.ts';
import { memoryAt } from '../wallets/precedents.ts';

export type NoticeNeeds = Needs<'bus' | 'clock' | 'directory' | 'sealKeys'>;
type Words = [title: string, body: string];

const LIST = new Intl.ListFormat('en-GB');

/** What the owner is told of their wallet's events. Those that only retell its past give no notice. */
export async function noticesOf(
  needs: NoticeNeeds,
  _state: WalletState,
  events: NotableEvent[],
): Promise<Notice[]> {
  const notices = events.map(async (event): Promise<Notice[]> => {
    if (await isOldNews(needs, event)) return [];
    const { wallet } = event.data;
    const [title, body] = wordsFor(needs, event);
    return [
      {
        kind: event.type.replace('shadowright.permit.', ''),
        at: Date.parse(event.time),
        title: `${title}: ${nameOf(needs.directory, wallet) ?? shortId(wallet)}`,
        body,
        tag: event.id,
        url: `#/wallets/${wallet}`,
      },
    ];
  });
  return (await Promise.all(notices)).flat();
}

/** Reading a wallet's history wins and loses licences that no agent ever held. */
async function isOldNews({ bus }: NoticeNeeds, { type, data }: NotableEvent): Promise<boolean> {
  if (type !== 'shadowright.permit.revoked' || data.cause !== 'miss') return false;
  return (await memoryAt(bus, data.wallet, data.seq))?.timing === 'replayed';
}

function wordsFor({ directory, sealKeys }: NoticeNeeds, { type, data }: NotableEvent): Words {
  const reveal: Reveal = (schema) => revealDetails(sealKeys.secret, data, schema);
  switch (type) {
    case 'shadowright.permit.signed-in': {
      const { name } = reveal(accessDetailsSchema);
      return [
        'New sign-in',
        `Someone signed in with your wallet${name ? ` on "${name}"` : ''}. If it was not you, revoke the sign-in.`,
      ];
    }
    case 'shadowright.permit.agent-added':
      return [
        'New agent',
        `"${reveal(accessDetailsSchema).name}" was given a token. If it was not you, revoke it.`,
      ];
    case 'shadowright.permit.policy':
      return [
        'A limit was raised',
        `An agent may now be allowed more in ${LIST.format(reveal(raisedDetailsSchema).raised)}. If it was not you, pause the wallet.`,
      ];
    case 'shadowright.permit.paused':
      return data.cause === 'ignored-refusal'
        ? ['Paused', 'A transaction that had been refused was sent anyway. Look at it before you resume.']
        : ['Paused', 'The wallet has started afresh here. Look over its limits, then resume it.'];
    case 'shadowright.permit.requested': {
      const what = describeActivity(directory, data.wallet, reveal(requestDetailsSchema).activity);
      return data.kind === 'approval'
        ? ['Your agent asks', `May it ${what}?`]
        : ['Was this you?', `Someone signed this without your approval: ${what}.`];
    }
    case 'shadowright.permit.revoked':
      return [
        'Licence revoked',
        `Your agent must ask you again about anything in the ${data.category} category.`,
      ];
  }
}
