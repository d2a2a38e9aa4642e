import './summary.css';
import type { BoardView } from '@shadowright/shared/api';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Figure } from '../ui/layout.tsx';
import { Ago, Reasons, Text } from '../ui/text.tsx';
import { authorityOf } from '../words/authority.ts';
import { count, number, percent } from '../words/format.ts';

const SAFEGUARDS = [
  'Only the predicted action',
  'Only when it is due',
  'Only your usual amounts',
  'Always a dry run first',
];

/** The ten-second answer: what the agent may do, and why. */
export function Summary({ board }: { board: BoardView }): ReactNode {
  const { tone, headline, why } = authorityOf(board);
  const { progress, hits, memories, agentActs, lastActivityAt } = board;
  const judged = memories - agentActs;
  return (
    <>
      <section className={`summary ${tone}`} aria-label="What the agent may do">
        <div>
          <h2>{headline}</h2>
          <p>
            <Text>{why}</Text>
          </p>
          {tone === 'licensed' && (
            <ul>
              {SAFEGUARDS.map((safeguard) => (
                <li key={safeguard}>
                  <Check />
                  {safeguard}
                </li>
              ))}
            </ul>
          )}
          {board.watching && progress?.phase === 'backfilling' && (
            <label>
              {percent(progress.share)} of the history read, {count(progress.decisions, 'decision')} found
              <progress value={progress.share} />
            </label>
          )}
        </div>
        <dl className="figures">
          <Figure
            label="Predicted right"
            value={judged > 0 ? percent(hits / judged) : '–'}
            note={`${number(hits)} of ${number(judged)} overall`}
          />
          <Figure
            label="Decisions"
            value={number(memories)}
            note={
              lastActivityAt !== null && (
                <>
                  Latest <Ago at={lastActivityAt} />
                </>
              )
            }
          />
          {agentActs > 0 && <Figure label="By the agent" value={number(agentActs)} note="Not evidence" />}
        </dl>
      </section>
      {board.automated && (
        <div className="callout warn">
          <strong>
            This wallet looks automated, so its licences may describe a program and not a person.
          </strong>
          <Reasons reasons={board.automated} />
        </div>
      )}
    </>
  );
}
