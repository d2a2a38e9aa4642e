import {
  accessDetailsSchema,
  allowanceSchema,
  type NotableEvent,
  type Reveal,
  raisedDetailsSchema,
  requestDetailsSchema,
} from '@shadowright/core';
import type { ChoreView } from '@shadowright/shared/api';
import { describeActivity, describeSteps } from '../views/sentences.ts';
import type { Directory } from '../wallets/directory.ts';
import { describePause } from '../wallets/pause.ts';

const LIST = new Intl.ListFormat('en-GB');

export interface Sources {
  directory: Directory;
  /** The chore that the event is about, as it is now. */
  chore: ChoreView | undefined;
  reveal: Reveal;
}

export function wordsFor(
  { type, data }: NotableEvent,
  { directory, chore, reveal }: Sources,
): [title: string, body: string] {
  const steps = chore ? describeSteps(directory, data.wallet, chore) : 'a chore that has since stopped';
  const { timeZone = 'UTC' } = chore?.handOver ?? chore?.proposed ?? {};
  const day = (at: number): string =>
    new Date(at).toLocaleDateString('en-GB', { timeZone, dateStyle: 'long' });
  switch (type) {
    case 'shadowright.permit.signed-in': {
      const { name } = reveal(accessDetailsSchema);
      return [
        'New sign-in',
        `Your wallet was used to sign in${name ? ` on "${name}"` : ''}. If it was not you, revoke the sign-in.`,
      ];
    }
    case 'shadowright.permit.agent-added':
      return [
        'New agent',
        `"${reveal(accessDetailsSchema).name}" was given a token. If it was not you, revoke it.`,
      ];
    case 'shadowright.permit.policy': {
      const categories = LIST.format(reveal(raisedDetailsSchema).raised);
      return [
        'A limit was raised',
        `An agent may now be allowed more in ${categories}. If it was not you, pause it.`,
      ];
    }
    case 'shadowright.permit.paused':
      return [data.allowance ? 'Revoke an allowance' : 'Paused', describePause(data)];
    case 'shadowright.permit.requested': {
      const what = describeActivity(directory, data.wallet, reveal(requestDetailsSchema).activity);
      return data.kind === 'approval'
        ? ['Your agent asks', `May it ${what}?`]
        : ['Was this you?', `This was signed without your approval: ${what}.`];
    }
    case 'shadowright.permit.revoked':
      return [
        'Licence revoked',
        `Your agent no longer holds the ${data.category} licence. Chores that you handed over go on.`,
      ];
    case 'shadowright.permit.chore-handed-over':
      return [
        'New terms',
        `Handed over until ${day(data.endsAt)}: ${steps}. If it was not you, take it back.`,
      ];
    case 'shadowright.permit.chore-upcoming':
      return ['Coming up', `Due on ${day(data.dueAt)}: ${steps}. You can still skip it.`];
    case 'shadowright.permit.chore-done':
      return ['Done for you', `Your agent has done this round, so there is no need to: ${steps}.`];
    case 'shadowright.permit.chore-missed':
      return ['A round was missed', `This was due on ${day(data.dueAt)}, and will not be made up: ${steps}.`];
    case 'shadowright.permit.chore-revoked':
      return ['Back under supervision', `Each round now waits for your approval: ${steps}.`];
    case 'shadowright.permit.chore-ending':
      return ['A hand-over is ending', `It ends on ${day(data.endsAt)} unless you renew it: ${steps}.`];
    case 'shadowright.permit.allowance-refused':
      return [
        'Sui refused your agent',
        `It tried to spend from its allowance, and got nothing. ${reveal(allowanceSchema).refusal?.reason}`,
      ];
    case 'shadowright.permit.allowance-low': {
      const lacks = data.shortages.map((code) =>
        code === 'low-gas' ? "your agent's gas" : 'your address balance',
      );
      return ['Running short', `Top up ${LIST.format(lacks)} before the next round: ${steps}.`];
    }
  }
}
