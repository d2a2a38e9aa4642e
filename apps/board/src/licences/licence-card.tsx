import type { BoardView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { walletLink } from '../route.ts';
import { Badge, CATEGORY_ICONS, STATE_BADGES, shownState } from '../ui/badge.tsx';
import { Calls } from '../ui/calls.tsx';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { count, date, percent } from '../words/format.ts';

type Licence = BoardView['licences'][number];

interface Props {
  address: string;
  licence: Licence;
  /** False while something stops the agent, whatever it has earned. */
  usable: boolean;
}

export function LicenceCard({ address, licence, usable }: Props): ReactNode {
  const { category, calls, lowerBound, revocations } = licence;
  const { name } = CATEGORY_WORDS[category];
  const Icon = CATEGORY_ICONS[category];
  const shown = shownState(licence, usable);
  return (
    <article className={`licence ${shown} ${calls.length === 0 ? 'untried' : ''}`} aria-label={name}>
      <header>
        <Icon />
        <h3>
          <a href={walletLink(address, 'memories', { category })}>{name}</a>
        </h3>
        <Badge {...STATE_BADGES[shown]} />
      </header>
      <p>{standingOf(licence, usable)}</p>
      <Calls calls={calls} />
      <dl>
        <div>
          <dt>Proven accuracy</dt>
          <dd>{lowerBound >= 0.01 ? `at least ${percent(lowerBound)}` : 'none yet'}</dd>
        </div>
        <div>
          <dt>Revoked</dt>
          <dd>{revocations === 0 ? 'never' : revocations === 1 ? 'once' : count(revocations, 'time')}</dd>
        </div>
      </dl>
    </article>
  );
}

function standingOf({ category, missing, hitsToLicence, lapse }: Licence, usable: boolean): string {
  if (missing) return hitsToLicence === null ? `${missing}.` : `Needs ${missing}.`;
  if (lapse?.status === 'lapsed') return `Lapsed on ${date(lapse.at)}. One hit or a renewal revives it.`;
  if (lapse?.status === 'lapsing') return `Lapses on ${date(lapse.at)} without a hit or a renewal.`;
  return usable
    ? `Licensed to ${CATEGORY_WORDS[category].activity}, as you usually do.`
    : 'Earned, but not usable for now.';
}
