import type { BoardView, RestoredBoard } from '@shadowright/shared/api';
import { Equal, EqualNot } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type BadgeProps, STATE_BADGES, shownState } from '../ui/badge.tsx';
import { Calls } from '../ui/calls.tsx';
import { Panel } from '../ui/layout.tsx';
import { Text } from '../ui/text.tsx';
import { useStops } from '../wallet/context.ts';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { count, moment, number } from '../words/format.ts';

interface Boards {
  running: BoardView;
  restored: RestoredBoard;
}

export function Comparison({ running, restored }: Boards): ReactNode {
  const usable = useStops().length === 0;
  const standing = (licence: BoardView['licences'][number] | undefined): ReactNode =>
    licence && (
      <div className="standing">
        <Badge {...STATE_BADGES[shownState(licence, usable)]} />
        <Calls calls={licence.calls} />
      </div>
    );
  return (
    <Panel title="The two boards" aside={<Badge {...verdictOn({ running, restored })} />}>
      <p className="body">
        <Text>{`${explain({ running, restored })} Restored on ${moment(restored.at)}.`}</Text>
      </p>
      <table className="comparison">
        <thead>
          <tr>
            <td />
            <th scope="col">Running</th>
            <th scope="col">Rebuilt from Walrus</th>
          </tr>
        </thead>
        <tbody>
          <Row name="Memories" cells={[number(running.memories), number(restored.memories)]} />
          <Row name="Hits" cells={[number(running.hits), number(restored.hits)]} />
          {running.licences.map((licence, index) => (
            <Row
              key={licence.category}
              name={CATEGORY_WORDS[licence.category].name}
              cells={[standing(licence), standing(restored.licences[index])]}
            />
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

function verdictOn({ running, restored: { identical, memories } }: Boards): BadgeProps {
  if (memories === 0) return { tone: 'warn', label: 'Nothing to compare' };
  if (!identical) return { tone: 'bad', icon: EqualNot, label: 'Not identical' };
  const extent = running.memories > memories ? ` up to memory ${number(memories)}` : '';
  return { tone: 'good', icon: Equal, label: `Identical${extent}` };
}

function explain({ running, restored }: Boards): string {
  if (restored.broken) return `The memories on Walrus do not add up. ${restored.broken}`;
  if (restored.memories === 0)
    return 'None of this wallet’s memories is on Walrus yet. Try again once some are.';
  if (!restored.identical) {
    return 'The memories on Walrus give a different board. Pause the agent until you know why, and try again once none are on their way.';
  }
  const newer = running.memories - restored.memories;
  const agreement = `From ${count(restored.memories, 'memory', 'memories')}, Walrus gives the same board`;
  return newer > 0
    ? `${agreement} as this instance had at that point. It has since judged ${number(newer)} more, so the columns may differ.`
    : `${agreement} as the one that is running.`;
}

function Row({ name, cells }: { name: string; cells: [ReactNode, ReactNode] }): ReactNode {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{cells[0]}</td>
      <td>{cells[1]}</td>
    </tr>
  );
}
