import './memories.css';
import type { BoardView, MemoryPage } from '@shadowright/shared/api';
import { keepPreviousData } from '@tanstack/react-query';
import { BookOpen, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLive } from '../api/queries.ts';
import { goTo } from '../location.ts';
import { walletLink, withQuery } from '../route.ts';
import { Panel } from '../ui/layout.tsx';
import { Pager } from '../ui/pager.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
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

export function Memories({ board, query }: { board: BoardView; query: URLSearchParams }): ReactNode {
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
  return (
    <Panel title={count(board.memories, 'memory', 'memories')} aside={filters}>
      <Timeline key={`${filter.category} ${filter.verdict}`} board={board} filter={filter} />
    </Panel>
  );
}

function Timeline({ board, filter }: { board: BoardView; filter: Filter }): ReactNode {
  const [cursors, setCursors] = useState<number[]>([]);
  const path = withQuery(`/wallets/${board.address}/memories`, { ...filter, before: cursors.at(-1) });
  const live = useLive<MemoryPage>(path, { placeholderData: keepPreviousData });
  const floor = board.progress?.historyFloor ?? 0;
  const turnTo = (next: number[]) => (): void => {
    if (live.isPlaceholderData) return;
    setCursors(next);
    scrollTo(0, 0);
  };
  return (
    <Loaded live={live} what="the memories">
      {({ memories, next }) => {
        const [newest, oldest] = [memories[0], memories.at(-1)];
        if (!newest && next === null && cursors.length === 0) return <NoMemories board={board} />;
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
              back={{ label: 'Newer', go: cursors.length > 0 ? turnTo(cursors.slice(0, -1)) : undefined }}
              on={{ label: 'Older', go: next === null ? undefined : turnTo([...cursors, next]) }}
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
