import type { ChoreView, RoundView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { Text } from '../ui/text.tsx';
import { OrderButton } from '../wallet/buttons.tsx';
import { sumOf } from '../words/action.ts';
import { day } from '../words/format.ts';

const DOERS = { agent: 'Done by your agent', owner: 'Done by you', approved: 'Done with your approval' };
const OUTCOMES = { skipped: 'Skipped', missed: 'Missed', rejected: 'You said that it was wrong' };

function describe({ outcome, by, spent, at, dueAt }: RoundView): string {
  const what = outcome === 'done' ? DOERS[by ?? 'owner'] : OUTCOMES[outcome];
  return `${day(by ? at : dueAt)}: ${what}${spent.length > 0 ? `, for ${sumOf(spent)}` : ''}`;
}

/** The rounds since the hand-over. The latest that was done can be rejected. */
export function Rounds({ chore: { id, rounds, handOver } }: { chore: ChoreView }): ReactNode {
  const [latest, ...earlier] = rounds;
  const finished = rounds.find(({ outcome }) => outcome === 'done' || outcome === 'rejected');
  const rejectable = handOver && finished?.outcome === 'done' && finished.by !== 'owner' && finished;
  const row = (round: RoundView): ReactNode => (
    <li key={`${round.dueAt} ${round.at}`}>
      <Text>{describe(round)}</Text>
      {round === rejectable && (
        <OrderButton
          route={`/chores/${id}/reject`}
          variant="link"
          done="From now on, you approve each round."
        >
          That was wrong
        </OrderButton>
      )}
    </li>
  );
  return (
    latest && (
      <div className="rounds">
        <ol aria-label="Latest round">{row(latest)}</ol>
        {earlier.length > 0 && (
          <details>
            <summary>Earlier rounds</summary>
            <ol>{earlier.map(row)}</ol>
          </details>
        )}
      </div>
    )
  );
}
