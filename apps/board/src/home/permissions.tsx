import type { Permission, RequestView } from '@shadowright/shared/api';
import { Check, Clock, Hand, Pause, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { walletLink } from '../route.ts';
import { Badge, CATEGORY_ICONS, type Look } from '../ui/badge.tsx';
import { Item, Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { Ago, Reasons, Text } from '../ui/text.tsx';
import { ActionText, Recipient, usePhrase } from '../wallet/action-text.tsx';
import { SignButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { sumOf } from '../words/action.ts';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { capitalised, date, day, dayAndTime } from '../words/format.ts';

const STATES: Record<Permission['state'], Look> = {
  now: { tone: 'good', label: 'May now', icon: Check },
  later: { tone: 'plain', label: 'Not yet', icon: Clock },
  approval: { tone: 'info', label: 'Asks you first', icon: Hand },
  held: { tone: 'warn', label: 'On hold', icon: Pause },
};

export function Permissions({ requests }: { requests: RequestView[] }): ReactNode {
  const { address, overview } = useWallet();
  const { permissions, grants } = overview;
  const approved = requests.filter(
    ({ kind, state, digest }) =>
      kind === 'approval' && state === 'approved' && !grants.some((grant) => grant.digest === digest),
  );
  const isEmpty = permissions.length + grants.length + approved.length === 0;
  return (
    <Panel title="What your agent may do">
      {isEmpty ? (
        <Empty icon={ShieldCheck} title="Nothing without you">
          Whatever it wants to do comes to you as a request, until you{' '}
          <a href={walletLink(address, 'chores')}>hand over a chore</a> or it earns a licence.
        </Empty>
      ) : (
        <ul className="rows">
          {grants.map(({ digest, action, spent, at, cancellable }) => (
            <Item key={digest} icon={CATEGORY_ICONS[action.category]}>
              <strong>
                <ActionText action={action} amounts={spent} />
              </strong>
              <Recipient action={action} />
              <p className="small">
                Granted <Ago at={at} />, and not on chain yet. It can still land, even during a pause.
              </p>
              {cancellable && (
                <SignButton route={`/grants/${digest}/cancel`} done="Cancelled. It can no longer land.">
                  Cancel it in my wallet
                </SignButton>
              )}
            </Item>
          ))}
          {approved.map(({ id, action, spent, expiresAt }) => (
            <Item key={id} icon={CATEGORY_ICONS[action.category]}>
              <strong>
                <ActionText action={action} amounts={spent} />
              </strong>
              <Recipient action={action} />
              <p className="small">You allowed this once, until {dayAndTime(expiresAt)}.</p>
            </Item>
          ))}
          {permissions.map((permission) => (
            <PermissionRow key={JSON.stringify([permission.chore, permission.action])} {...permission} />
          ))}
        </ul>
      )}
    </Panel>
  );
}

function PermissionRow(permission: Permission): ReactNode {
  const { action, state, most, reasons, chore, endsAt, passesOnProceeds, repeats } = permission;
  const { obstacles } = useWallet().overview;
  const own = reasons.filter(({ code }) => !obstacles.some((obstacle) => obstacle.code === code));
  const besides = most.filter(({ coin }) => coin !== action.coin);
  const source = chore ? 'Handed over' : `Under the ${CATEGORY_WORDS[action.category].name} licence`;
  const notes = [
    besides.length > 0 && `Spends up to ${sumOf(besides)}.`,
    passesOnProceeds && 'It may pass on all that the step before brought in.',
    repeats > 1 && `Up to ${repeats} times a round.`,
    `${source}${endsAt ? `, until ${date(endsAt)}` : ''}.`,
  ];
  return (
    <Item icon={CATEGORY_ICONS[action.category]}>
      <strong>
        <Text>{capitalised(usePhrase()(action, most, 'up to'))}</Text>
      </strong>
      <Recipient action={action} />
      <p className="badges">
        <Badge {...STATES[state]} />
        {state !== 'held' && whenOf(permission)}
      </p>
      {state === 'held' && own.length > 0 && (
        <Reasons reasons={own.map(({ message }) => capitalised(message))} />
      )}
      <p className="small">
        <Text>{notes.filter(Boolean).join(' ')}</Text>
      </p>
    </Item>
  );
}

function whenOf({ state, dueAt, opensAt }: Permission): string {
  if (dueAt === null) return opensAt && state === 'later' ? `From ${dayAndTime(opensAt)}` : '';
  const from =
    state === 'later' && opensAt && day(opensAt) !== day(dueAt) ? `, and open from ${day(opensAt)}` : '';
  return `Due ${day(dueAt)}${from}`;
}
