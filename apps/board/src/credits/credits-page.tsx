import './credits.css';
import type { SetAside } from '@shadowright/bus';
import type { Credits } from '@shadowright/shared';
import { Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStatus } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Figure, PageHeading, Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { Ago, Text } from '../ui/text.tsx';
import { capitalised, count, duration, number, percent } from '../words/format.ts';
import { outlookOf } from './outlook.ts';

const PURPOSES: Record<string, string> = {
  poll: 'Looking for new decisions',
  read: 'Reading new decisions',
  backfill: 'Reading history',
  'dry-run': 'Dry runs',
  check: 'Checks',
  scout: 'Scouting',
  lookup: 'Looking up packages',
  name: 'Resolving names',
  coin: 'Looking up coins',
  hello: 'Connecting',
};

export function CreditsPage(): ReactNode {
  const { credits, setAside = [], wallets = 0 } = useStatus().data ?? {};
  return (
    <>
      <PageHeading title="Credits">
        Reading the chain through Tatum costs credits. The figures are estimates, since Tatum publishes no
        price for GraphQL.
      </PageHeading>
      {credits?.metered ? (
        <Budget credits={credits} wallets={wallets} />
      ) : (
        <Panel title="This month">
          <Empty icon={Coins} title={credits ? 'This endpoint does not charge' : 'No figures yet'}>
            {credits
              ? `There is no budget to run out of. A new decision is noticed within ${duration(credits.pollDelayMs)}.`
              : 'They appear once the observer has started. If they do not, check that it is running.'}
          </Empty>
        </Panel>
      )}
      {setAside.length > 0 && <SetAsideMessages messages={setAside} />}
    </>
  );
}

function Budget({ credits, wallets }: { credits: Credits; wallets: number }): ReactNode {
  const { used, usedToday, budget, perDay, pollDelayMs, problem, shares, stream } = credits;
  const { short, value, note } = outlookOf(credits, Date.now());
  const purposes = Object.entries(credits.usedByPurpose).sort(([, a], [, b]) => b - a);
  return (
    <>
      <Panel
        title="This month"
        aside={short && <Badge tone="warn" label={problem ? 'Not reading' : 'Running short'} />}
      >
        <div className="body">
          <dl className="figures">
            <Figure label="Credits used" value={number(used)} note={`of ${number(budget)}`} />
            {usedToday !== undefined && <Figure label="Used today" value={number(usedToday)} />}
            <Figure label="Budget lasts" value={value} note={note} />
            <Figure
              label="Forecast for a day"
              value={number(Math.round(perDay))}
              note={`on ${count(wallets, 'wallet')}`}
            />
            <Figure
              label="Decisions noticed within"
              value={stream?.state === 'live' ? 'Seconds' : duration(pollDelayMs)}
              note={stream?.state === 'live' ? 'from the stream' : 'for an idle wallet'}
            />
          </dl>
          <progress aria-label="Share of the budget used" value={used} max={budget} />
          {short && (
            <p>
              <Text>{problem ?? 'Stop watching the wallets that you do not need, or raise the budget.'}</Text>
            </p>
          )}
          {stream && stream.state !== 'live' && (
            <p className="small">
              <Text>{stream.detail}</Text>
            </p>
          )}
        </div>
      </Panel>
      <div className="halves">
        <Bars
          title="Each share of the budget"
          bars={(shares ?? []).map((share) => ({
            label: capitalised(share.name),
            value: share.used,
            max: share.budget,
            note: `${number(share.used)} of ${number(share.budget)} ${share.period === 'day' ? 'today' : 'this month'}`,
          }))}
        />
        <Bars
          title="What they were spent on"
          bars={purposes.map(([purpose, spent]) => ({
            label: PURPOSES[purpose] ?? capitalised(purpose),
            value: spent,
            max: used,
            note: `${number(spent)}, or ${percent(spent / (used || 1))}`,
          }))}
        />
      </div>
    </>
  );
}

function Bars(props: {
  title: string;
  bars: { label: string; value: number; max: number; note: string }[];
}): ReactNode {
  return (
    props.bars.length > 0 && (
      <Panel title={props.title}>
        <ul className="rows bars">
          {props.bars.map(({ label, value, max, note }) => (
            <li key={label}>
              {label}
              <span className="small">{note}</span>
              <progress aria-label={label} value={value} max={max} />
            </li>
          ))}
        </ul>
      </Panel>
    )
  );
}

function SetAsideMessages({ messages }: { messages: SetAside[] }): ReactNode {
  return (
    <Panel title="Messages that could not be handled">
      <p className="body muted">
        Each is tried again when its service starts. Until then, its wallet may fall behind.
      </p>
      <ul className="rows">
        {messages.map(({ consumer, kind, key, reason, at }) => (
          <li key={`${consumer} ${key}`}>
            <Text>{reason}</Text>
            <p className="small">
              <Text>{`${consumer} · ${kind} ${key}`}</Text> · <Ago at={at} />
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
