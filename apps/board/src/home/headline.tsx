import type { ReactNode } from 'react';
import { useWatch } from '../api/watch.ts';
import { Button } from '../ui/button.tsx';
import { Problem } from '../ui/states.tsx';
import { Text } from '../ui/text.tsx';
import { useWallet } from '../wallet/context.ts';
import { capitalised, count, percent } from '../words/format.ts';

const STOPS: Record<string, string> = {
  paused: 'The agent is paused.',
  'not-watched': 'This wallet is not being watched.',
  'catching-up': 'Reading this wallet’s history.',
};

/** Whatever stops the agent is said first. */
export function Headline({ waiting, offers }: { waiting: number; offers: number }): ReactNode {
  const { overview, board } = useWallet();
  const [stop] = overview.obstacles;
  const needs = waiting > 0 ? `${count(waiting, 'thing needs', 'things need')} you.` : 'Nothing needs you.';
  if (!stop) {
    return (
      <div className={`summary ${waiting > 0 ? 'waiting' : 'licensed'}`}>
        <div>
          <h2>{needs}</h2>
          {waiting === 0 && <p>{outlookOf(overview.permissions, offers)}</p>}
        </div>
      </div>
    );
  }
  return (
    <div className={`summary ${stop.code in STOPS ? 'held' : 'faulty'}`}>
      <div>
        <h2>{STOPS[stop.code] ?? 'The agent may do nothing just now.'}</h2>
        {overview.obstacles.map(({ code, message }) => (
          <p key={code}>
            <Text>{capitalised(message)}</Text>
          </p>
        ))}
        {waiting > 0 && <p>{needs}</p>}
        {board.watching && board.progress?.phase === 'backfilling' && (
          <label>
            {percent(board.progress.share)} of the history read, {count(board.progress.decisions, 'decision')}{' '}
            found
            <progress value={board.progress.share} />
          </label>
        )}
      </div>
      {!board.watching && <WatchAgain />}
    </div>
  );
}

function outlookOf(permissions: { chore: string | null; state: string }[], offers: number): string {
  const { size } = new Set(
    permissions.flatMap(({ chore, state }) => (state === 'held' ? [] : (chore ?? []))),
  );
  const doing = size > 0 ? `You have handed over ${count(size, 'chore')}.` : 'You have handed nothing over.';
  return offers > 0 ? `${doing} ${count(offers, 'chore is', 'chores are')} ready, if you like.` : doing;
}

export function WatchAgain(): ReactNode {
  const { address } = useWallet();
  const watch = useWatch();
  return (
    <>
      <Button look="primary" act={watch} onClick={() => watch.run(address)}>
        Watch again
      </Button>
      <Problem error={watch.error} />
    </>
  );
}
