import './scout.css';
import type { ScoutRun } from '@shadowright/shared';
import type { ScoutReport } from '@shadowright/shared/api';
import { keepPreviousData } from '@tanstack/react-query';
import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAct } from '../api/act.ts';
import { useLive } from '../api/queries.ts';
import { send } from '../api/request.ts';
import { redirectTo } from '../location.ts';
import { positiveIn } from '../route.ts';
import { Badge, type BadgeProps } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Figure, PageHeading, Panel } from '../ui/layout.tsx';
import { Empty, Loaded, Problem } from '../ui/states.tsx';
import { Ago, Text } from '../ui/text.tsx';
import { count, list, number } from '../words/format.ts';
import { FindingRow } from './finding-row.tsx';

const RUN_STATES: Record<ScoutRun['state'], BadgeProps> = {
  running: { tone: 'info', label: 'Running' },
  done: { tone: 'good', label: 'Done' },
  'out-of-budget': { tone: 'warn', label: 'Stopped at its budget' },
  failed: { tone: 'bad', label: 'Failed' },
};

const KINDS = { human: ['person', 'people'], unsure: ['unsure', 'unsure'], bot: ['bot', 'bots'] } as const;

const PAGE_SIZE = 50;
const MAX_SHOWN = 10_000;

export function ScoutPage({ query }: { query: URLSearchParams }): ReactNode {
  const limit = Math.min(positiveIn(query, 'show') ?? PAGE_SIZE, MAX_SHOWN);
  const live = useLive<ScoutReport>(`/scout?limit=${limit}`, { placeholderData: keepPreviousData });
  const start = useAct(() => send('/scout?limit=0', { method: 'POST' }));
  const running = start.pending || live.data?.run?.state === 'running';
  const button = (
    <Button variant="primary" icon={Radar} act={start} unavailable={running} onClick={() => start.run()}>
      {running ? 'Scouting…' : 'Scout for wallets'}
    </Button>
  );
  return (
    <>
      <PageHeading title="Scout" aside={button}>
        Samples recent activity on the chain for wallets that people run, and tells them apart from bots.
      </PageHeading>
      <Problem error={start.error} />
      <Loaded live={live} what="the scout’s results">
        {({ run, findings }) => (
          <>
            {run && <Run {...run} />}
            <Panel
              title={findings.length < limit ? 'Everyone judged so far' : 'The best so far'}
              aside={<span className="muted">{summaryOf(findings)}</span>}
            >
              {findings.length === 0 ? (
                <Empty icon={Radar} title="Nothing found yet">
                  {running
                    ? 'Wallets appear here as they are judged.'
                    : 'Start the scout above. A run spends credits, up to a fixed budget.'}
                </Empty>
              ) : (
                <ol className="rows findings">
                  {findings.map((finding) => (
                    <FindingRow key={finding.wallet} {...finding} />
                  ))}
                </ol>
              )}
              {findings.length >= limit && (
                <div className="pager">
                  The best {number(findings.length)}
                  <Button onClick={() => redirectTo(`#/scout?show=${limit + PAGE_SIZE}`)}>Show more</Button>
                </div>
              )}
            </Panel>
          </>
        )}
      </Loaded>
    </>
  );
}

function summaryOf(findings: ScoutReport['findings']): string {
  const kinds = Object.entries(KINDS).flatMap(([kind, [one, many]]) => {
    const { length } = findings.filter(({ verdict }) => verdict === kind);
    return length > 0 ? count(length, one, many) : [];
  });
  return list(kinds);
}

function Run(run: ScoutRun): ReactNode {
  return (
    <Panel title="Latest run" aside={<Badge {...RUN_STATES[run.state]} />}>
      <div className="body">
        <p role="status">
          <Text>{run.stage}</Text>
        </p>
        <dl className="figures">
          <Figure
            label="Wallets sampled"
            value={number(run.sampled)}
            note={
              <>
                Started <Ago at={run.startedAt} />
              </>
            }
          />
          <Figure label="Judged" value={number(run.judged)} />
          <Figure
            label="Credits used"
            value={number(run.creditsUsed)}
            note={`of ${number(run.creditBudget)} for this run`}
          />
        </dl>
      </div>
    </Panel>
  );
}
