import type { Need } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { ChoreSentence, useChores } from '../chores/chore-sentence.tsx';
import { Text } from '../ui/text.tsx';
import { day } from '../words/format.ts';

/** A need that is about a chore is told in that chore's own sentence, which has the owner's names in it. */
export function NeedText({ kind, id, message, until }: Need): ReactNode {
  const chore = useChores().data?.chores.find((candidate) => candidate.id === id);
  const notes: Partial<Record<Need['kind'], string>> = {
    'ready-to-hand-over': 'Ready to hand over',
    'hand-over-ending': until ? `The hand-over ends on ${day(until)}` : undefined,
    'round-missed': 'A round was missed, and will not be made up',
  };
  if (!chore || !notes[kind]) return <Text>{message}</Text>;
  return (
    <>
      <strong>
        <ChoreSentence {...chore} />
      </strong>
      <p className="small">{notes[kind]}</p>
    </>
  );
}
