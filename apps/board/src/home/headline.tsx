import type { ReactNode } from 'react';
import { useWatch } from '../api/watch.ts';
import { Button } from '../ui/button.tsx';
import { Figure } from '../ui/layout.tsx';
import { Problem } from '../ui/states.tsx';
import { Text } from '../ui/text.tsx';
import { useStops, useWallet } from '../wallet/context.ts';
import { sumOf } from '../words/action.ts';
import { capitalised, count, day, percent } from '../words/format.ts';

const STOPS: Record<string, string> = {
  paused: 'The agent is paused.',
  'not-watched': 'This wallet is not being watched.',
  'catching-up': 'Reading this wallet’s history.',
};

interface Props {
  waiting: number;
  offers: number;
  /** Whether Sui lets an agent spend, whatever is said here. */
  hasAllowance: boolean;
}

/** Whatever stops the agent is said first. */
export function Headline({ waiting, offers, hasAllowance }: Props): ReactNode {
  const { board } = useWallet();
  const stops = useStops();
  const [stop] = stops;
  const needs = waiting > 0 ? `${count(waiting, 'thing needs', 'things need')} you.` : 'Nothing needs you.';
  if (!stop) {
    return (
      <div className={`summary ${waiting > 0 ? 'waiting' : 'licensed'}`}>
        <div>
          <h2>{needs}</h2>
          {waiting === 0 && offers > 0 && (
            <p>{count(offers, 'chore is', 'chores are')} ready to hand over, if you like.</p>
          )}
        </div>
        <Glance />
      </div>
    );
  }
  return (
    <div className={`summary ${stop.code in STOPS ? 'held' : 'faulty'}`}>
      <div>
        <h2>{STOPS[stop.code] ?? 'The agent may do nothing just now.'}</h2>
        {stops.map(({ code, message }) => (
          <p key={code}>
            <Text>{capitalised(message)}</Text>
          </p>
        ))}
        {hasAllowance && (
          <p>An agent that ignores this can still spend its allowance on Sui, until you revoke that below.</p>
        )}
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

/** The other two answers in a line each, for a screen too small to show their panels at once. */
function Glance(): ReactNode {
  const { permissions, totals } = useWallet().overview;
  const next = permissions.find(({ state }) => state !== 'held');
  if (!next && totals.acts === 0) return null;
  const when = next?.state === 'now' ? 'Now' : next?.dueAt ? day(next.dueAt) : 'None';
  return (
    <dl className="figures glance">
      <Figure label="Your agent’s next round" value={when} />
      <Figure
        label="Spent in 30 days"
        value={sumOf(totals.spent) || (totals.acts > 0 ? 'Only gas' : 'Nothing')}
      />
    </dl>
  );
}

export function WatchAgain(): ReactNode {
  const { address } = useWallet();
  const watch = useWatch();
  return (
    <>
      <Button variant="primary" act={watch} onClick={() => watch.run(address)}>
        Watch again
      </Button>
      <Problem error={watch.error} />
    </>
  );
}
