import './memories.css';
import type { BoardView, MemoryPage } from '@shadowright/shared/api';
import { keepPreviousData } from '@tanstack/react-query';
import { BookOpen, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Live, useLive } from '../api/queries.ts';
import { goTo } from '../location.ts';
import { positiveIn, type Query, walletLink, withQuery } from '../route.ts';
import { Panel } from '../ui/layout.tsx';
import { Pager } from '../ui/pager.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { useWallet } from '../wallet/context.ts';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { count, number } from '../words/format.ts';
import { MemoryEntry } from './memory-entry.tsx';

const CHOICES = {
  category: Object.entries(CATEGORY_WORDS).map(([category, { name }]) => [category, name]),
  verdict: [
    ['hit', 'Hits'],
    ['miss', 'Misses'],
    ['agent', 'By the agent'],
  ],
};

type Filter = Record<keyof typeof CHOICES, string | undefined>;

export function Memories({ query }: { query: URLSearchParams }): ReactNode {
  const { board, path } = useWallet();
  const chosen = (name: keyof Filter): string | undefined =>
    CHOICES[name].find(([value]) => value === query.get(name))?.[0];
  const filter: Filter = { category: chosen('category'), verdict: chosen('verdict') };
  const select = (name: keyof Filter, label: string, all: string): ReactNode => (
    <select
      aria-label={label}
      value={filter[name] ?? ''}
      onChange={({ target }) =>
        goTo(walletLink(board.address, 'memories', { ...filter, [name]: target.value }))
      }
    >
      <option value="">{all}</option>
      {CHOICES[name].map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  const filters = (
    <div className="actions">
      {select('category', 'Category', 'All categories')}
      {select('verdict', 'Verdict', 'All verdicts')}
    </div>
  );
  const place = { before: positiveIn(query, 'before'), after: positiveIn(query, 'after') };
  const live = useLive<MemoryPage>(withQuery(`${path}/memories`, { ...filter, ...place }), {
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title={live.data ? count(live.data.total, 'memory', 'memories') : 'Memories'} aside={filters}>
      <Timeline live={live} filter={filter} />
    </Panel>
  );
}

function Timeline({ live, filter }: { live: Live<MemoryPage>; filter: Filter }): ReactNode {
  const { board } = useWallet();
  const floor = board.progress?.historyFloor ?? 0;
  const turnTo = (place: Query) => (): void => {
    if (live.isPlaceholderData) return;
    goTo(walletLink(board.address, 'memories', { ...filter, ...place }));
    scrollTo(0, 0);
  };
  return (
    <Loaded live={live} what="the memories">
      {({ memories, next, previous, total }) => {
        const [newest, oldest] = [memories[0], memories.at(-1)];
        if (total === 0) return <NoMemories board={board} />;
        return (
          <>
            <ol className="timeline">
              {memories.map((memory) => (
                <MemoryEntry key={memory.seq} memory={memory} network={board.network} />
              ))}
            </ol>
            {next === null && floor > 0 && (
              <p className="body small">
                The gateway keeps nothing from before checkpoint {number(floor)}, so any earlier decisions are
                missing.
              </p>
            )}
            <Pager
              summary={
                newest && oldest
                  ? `Decisions ${number(newest.seq)} to ${number(oldest.seq)}`
                  : 'None in this stretch'
              }
              back={{ label: 'Newer', go: previous === null ? undefined : turnTo({ after: previous }) }}
              on={{ label: 'Older', go: next === null ? undefined : turnTo({ before: next }) }}
            />
          </>
        );
      }}
    </Loaded>
  );
}

function NoMemories({ board }: { board: BoardView }): ReactNode {
  return board.memories > 0 ? (
    <Empty icon={SearchX} title="No memory matches">
      Choose another category or verdict, or <a href={walletLink(board.address, 'memories')}>show them all</a>
      .
    </Empty>
  ) : (
    <Empty icon={BookOpen} title="No memories yet">
      Each transaction that this wallet sends becomes one: what was predicted, what happened, and the lesson.
    </Empty>
  );
}
