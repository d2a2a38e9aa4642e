import type { Permission, RequestView } from '@shadowright/shared/api';
import { Check, Clock, Hand, Pause, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { walletLink } from '../route.ts';
import { Badge, type BadgeProps, CATEGORY_ICONS } from '../ui/badge.tsx';
import { Item, Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { Text } from '../ui/text.tsx';
import { TargetAddress, usePhrase } from '../wallet/action-text.tsx';
import { useWallet } from '../wallet/context.ts';
import { sumOf } from '../words/action.ts';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { capitalised, date, day, dayAndTime } from '../words/format.ts';
import { ownersReasons } from '../words/reasons.ts';
import { ApprovalRow, GrantRow } from './grants.tsx';

const STATES: Record<Permission['state'], BadgeProps> = {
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
  // A chore's steps share a row for as long as the same is true of them.
  const rows = Map.groupBy(permissions, ({ chore, action, state, dueAt }) =>
    JSON.stringify([chore ?? action, state, dueAt]),
  );
  return (
    <Panel title="What your agent may do">
      {rows.size + grants.length + approved.length === 0 ? (
        <Empty icon={ShieldCheck} title="Nothing without you">
          Whatever it wants to do comes to you as a request, until you{' '}
          <a href={walletLink(address, 'chores')}>hand over a chore</a> or it earns a licence.
        </Empty>
      ) : (
        <ul className="rows">
          {grants.map((grant) => (
            <GrantRow key={grant.digest} {...grant} />
          ))}
          {approved.map((request) => (
            <ApprovalRow key={request.id} {...request} />
          ))}
          {[...rows].map(([key, steps]) => (
            <PermissionRow key={key} steps={steps} />
          ))}
        </ul>
      )}
    </Panel>
  );
}

function PermissionRow({ steps }: { steps: Permission[] }): ReactNode {
  const isStopped = useWallet().overview.blockers.length > 0;
  const [first] = steps;
  if (!first) return null;
  const { action, state, reasons, chore, endsAt, opensAt, dueAt } = first;
  const source = chore ? 'Handed over' : `Under the ${CATEGORY_WORDS[action.category].name} licence`;
  const notes = [
    ...(state === 'held' && !isStopped ? ownersReasons(reasons) : []),
    state === 'later' && opensAt && `Not before ${dayAndTime(opensAt)}.`,
    `${source}${endsAt ? ` until ${date(endsAt)}` : ''}.`,
  ];
  return (
    <Item icon={CATEGORY_ICONS[action.category]}>
      {[...steps.entries()].map(([index, step]) => (
        <Step key={index} {...step} />
      ))}
      <p className="badges">
        <Badge {...STATES[state]} />
        {state !== 'held' && dueAt && `Due ${day(dueAt)}`}
      </p>
      <p className="small">
        <Text>{notes.filter(Boolean).join(' ')}</Text>
      </p>
    </Item>
  );
}

function Step({ action, most, passesOnProceeds, repeats }: Permission): ReactNode {
  const besides = most.filter(({ coin }) => coin !== action.coin);
  const riders = [
    besides.length > 0 && `, spending up to ${sumOf(besides)}`,
    passesOnProceeds && `${most.length > 0 ? ', or' : ':'} all that came in`,
    repeats > 1 && `, up to ${repeats} times a round`,
  ];
  return (
    <div>
      <strong>
        <Text>{capitalised(usePhrase()(action, most, 'up to'))}</Text>
      </strong>
      <span className="muted">
        <Text>{riders.filter(Boolean).join('')}</Text>
      </span>
      <TargetAddress action={action} />
    </div>
  );
}
