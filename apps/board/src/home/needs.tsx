import type { AllowanceView, Need, RequestView } from '@shadowright/shared/api';
import {
  Bot,
  CalendarClock,
  CalendarX,
  ChevronRight,
  Hourglass,
  type LucideIcon,
  Sparkles,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Allowance, needsOwner } from '../allowances/allowances.tsx';
import { RequestCard } from '../requests/request-card.tsx';
import { walletLink } from '../route.ts';
import { Item } from '../ui/layout.tsx';
import { OrderButton } from '../wallet/buttons.tsx';
import { useWallet } from '../wallet/context.ts';
import { Headline } from './headline.tsx';
import { NeedText } from './need-text.tsx';

/** Requests and allowances have cards of their own, and a pause is the headline. */
const ICONS: Partial<Record<Need['kind'], LucideIcon>> = {
  'no-agent': Bot,
  'ready-to-hand-over': Sparkles,
  'hand-over-ending': CalendarClock,
  'round-missed': CalendarX,
  'licence-lapsing': Hourglass,
  'licence-lapsed': Hourglass,
};

export function Needs(props: { requests: RequestView[]; allowances: AllowanceView[] }): ReactNode {
  const { overview } = useWallet();
  // Oldest first, so that a new request never moves the one that is being read.
  const requests = props.requests.filter(({ state }) => state === 'pending').toReversed();
  const allowances = props.allowances.filter(needsOwner);
  const others = overview.needs.flatMap((need) => {
    const icon = ICONS[need.kind];
    return icon ? { need, icon } : [];
  });
  const offers = others.filter(({ need }) => need.kind === 'ready-to-hand-over').length;
  const waiting = requests.length + allowances.length + others.length - offers;
  return (
    <section className="needs" aria-label="What needs you">
      <Headline waiting={waiting} offers={offers} hasAllowance={props.allowances.some(({ id }) => id)} />
      {allowances.map((allowance) => (
        <div key={allowance.id ?? allowance.chore} className="panel">
          <Allowance allowance={allowance} alone />
        </div>
      ))}
      {requests.map((request) => (
        <RequestCard key={request.id} request={request} />
      ))}
      {others.length > 0 && (
        <ul className="panel rows">
          {others.map(({ need, icon }) => (
            <Item key={`${need.kind} ${need.id}`} icon={icon} aside={<Remedy {...need} />}>
              <NeedText {...need} />
            </Item>
          ))}
        </ul>
      )}
    </section>
  );
}

function Remedy({ kind, id }: Need): ReactNode {
  const { address } = useWallet();
  if (kind === 'licence-lapsing' || kind === 'licence-lapsed') {
    return <OrderButton route="/renew">Renew licences</OrderButton>;
  }
  const [label, link] =
    kind === 'no-agent'
      ? ['Add an agent', walletLink(address, 'settings')]
      : kind === 'ready-to-hand-over'
        ? ['See the terms', walletLink(address, 'chores', { terms: id })]
        : ['See the chore', walletLink(address, 'chores')];
  return (
    <a className="onward" href={link} aria-label={label}>
      <ChevronRight />
    </a>
  );
}
