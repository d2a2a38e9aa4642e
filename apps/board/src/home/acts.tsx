import type { AgentAct } from '@shadowright/shared/api';
import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { walletLink } from '../route.ts';
import { CATEGORY_ICONS } from '../ui/badge.tsx';
import { Item, Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { Ago, Reference, Text } from '../ui/text.tsx';
import { ActionText } from '../wallet/action-text.tsx';
import { useWallet } from '../wallet/context.ts';
import { sumOf } from '../words/action.ts';
import { transactionLink } from '../words/explorers.ts';
import { count } from '../words/format.ts';

const SHOWN = 5;

export function Acts(): ReactNode {
  const { address, overview, board } = useWallet();
  const { acts, totals, notices } = overview;
  return (
    <Panel title="What it has done">
      {acts.length === 0 ? (
        <Empty icon={Bot} title="Nothing yet">
          Each transaction of your agent appears here, with what it spent.
        </Empty>
      ) : (
        <>
          <p className="body muted">
            <Text>{`${count(totals.acts, 'transaction')} in the last 30 days, which spent ${totals.spent.length > 0 ? `${sumOf(totals.spent)} and` : 'only'} gas.`}</Text>
          </p>
          <ol className="rows">
            {acts.slice(0, SHOWN).map((act) => (
              <ActRow key={act.digest} {...act} />
            ))}
          </ol>
          {board.agentActs > SHOWN && (
            <p className="pager">
              <a href={walletLink(address, 'memories', { verdict: 'agent' })}>See all that it has done</a>
            </p>
          )}
        </>
      )}
      {notices.length > 0 && (
        <details className="more">
          <summary>Latest notices</summary>
          <ol>
            {notices.map(({ tag, title, body, at }) => (
              <li key={tag}>
                <Text>{title}</Text>
                <p className="small">
                  <Text>{body}</Text> <Ago at={at} />
                </p>
              </li>
            ))}
          </ol>
        </details>
      )}
    </Panel>
  );
}

function ActRow({ action, spent, received, at, digest }: AgentAct): ReactNode {
  const { network } = useWallet().board;
  return (
    <Item icon={CATEGORY_ICONS[action.category]}>
      <strong>
        <ActionText action={action} amounts={spent} />
      </strong>
      <p className="small">
        <Ago at={at} />
        {received.length > 0 && <Text>{` · brought in ${sumOf(received)}`}</Text>} ·{' '}
        <Reference id={digest} link={transactionLink(network, digest)} />
      </p>
    </Item>
  );
}
