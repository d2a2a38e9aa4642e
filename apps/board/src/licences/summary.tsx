import type { BoardView } from '@shadowright/shared/api';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Figure } from '../ui/layout.tsx';
import { Ago, Reasons, Text } from '../ui/text.tsx';
import { OrderButton } from '../wallet/buttons.tsx';
import { useStops } from '../wallet/context.ts';
import { authorityOf } from '../words/authority.ts';
import { number, percent } from '../words/format.ts';

/** What has been earned, and from how much evidence. */
export function Summary({ board }: { board: BoardView }): ReactNode {
  const { tone, headline, why } = authorityOf(board, useStops());
  const { hits, memories, agentActs, lastActivityAt } = board;
  const judged = memories - agentActs;
  return (
    <>
      <section className={`summary ${tone}`} aria-label="What has been earned">
        <div>
          <h2>{headline}</h2>
          <p>
            <Text>{why}</Text>
          </p>
          {board.licences.some(({ lapse }) => lapse && lapse.status !== 'fresh') && (
            <div className="actions">
              <OrderButton route="/renew" icon={RefreshCw}>
                Renew licences
              </OrderButton>
            </div>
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
