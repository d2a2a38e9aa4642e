import type { BoardView } from '@shadowright/shared/api';
import { ChartSpline } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { Boundary, downloaded } from '../ui/boundary.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { date, number } from '../words/format.ts';

// The chart library is larger than the rest of the page, so the licences do not wait for it.
const Curve = lazy(() => downloaded(import('./curve.tsx')));

export function Learning({ board: { curve, milestones } }: { board: BoardView }): ReactNode {
  if (curve.length < 2) {
    return (
      <Panel title="Learning curve">
        <Empty icon={ChartSpline} title="Too early for a curve">
          It appears once two decisions have been judged.
        </Empty>
      </Panel>
    );
  }
  const legend = (
    <ul className="legend">
      <li className="overall">Overall</li>
      <li className="recent">Last ten</li>
      <li className="won">Licence won</li>
      <li className="revoked">Revoked</li>
    </ul>
  );
  return (
    <Panel title="Learning curve" aside={legend}>
      <div className="curve">
        <Boundary what="the curve">
          <Curve curve={curve} milestones={milestones} />
        </Boundary>
      </div>
      {milestones.length > 0 && (
        <details className="milestones">
          <summary>Licences won and revoked</summary>
          <ol>
            {milestones.toReversed().map(({ seq, at, category, change }) => (
              <li key={`${seq} ${category}`}>
                <span>
                  {CATEGORY_WORDS[category].name} {change === 'licensed' ? 'won' : 'revoked'} at decision{' '}
                  {number(seq)}
                </span>
                <span className="muted">{date(at)}</span>
              </li>
            ))}
          </ol>
        </details>
      )}
    </Panel>
  );
}
