import type { AllowanceView, ChoreView } from '@shadowright/shared/api';
import { Bot, Hand, Pause, PenLine, Sparkles, User } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Allowance } from '../allowances/allowances.tsx';
import { goTo } from '../location.ts';
import { walletLink } from '../route.ts';
import { Badge, type BadgeProps } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Calls } from '../ui/calls.tsx';
import { Text } from '../ui/text.tsx';
import { ActButton, OrderButton } from '../wallet/buttons.tsx';
import { useStops, useWallet } from '../wallet/context.ts';
import { sumOf } from '../words/action.ts';
import { count, date, day } from '../words/format.ts';
import { ownersReasons } from '../words/reasons.ts';
import { ChoreSentence } from './chore-sentence.tsx';
import { handOver } from './hand-over.ts';
import { Rounds } from './rounds.tsx';
import { Terms } from './terms.tsx';

interface Props {
  chore: ChoreView;
  allowances: AllowanceView[];
}

const STATUSES: Record<ChoreView['status'], BadgeProps> = {
  owner: { tone: 'plain', label: 'You do this', icon: User },
  agent: { tone: 'good', label: 'Your agent does this', icon: Bot },
  supervised: { tone: 'info', label: 'You approve each round', icon: Hand },
  ended: { tone: 'warn', label: 'The hand-over has ended', icon: User },
  'taken-back': { tone: 'plain', label: 'Taken back', icon: User },
};

function badgeOf(
  { chore: { status, state, handOver, blocked }, allowances }: Props,
  stopped: boolean,
): BadgeProps {
  if (handOver && allowances.some((allowance) => allowance.state === 'unsigned')) {
    return { tone: 'warn', label: 'Waits for your signature', icon: PenLine };
  }
  if (handOver && (blocked || stopped)) return { tone: 'warn', label: 'On hold', icon: Pause };
  const isReady = status === 'owner' && state === 'licensed';
  return isReady ? { tone: 'info', label: 'Ready to hand over', icon: Sparkles } : STATUSES[status];
}

export function ChoreCard({ chore, allowances }: Props): ReactNode {
  const { calls, missing, blocked, nextDueAt, handOver } = chore;
  const stopped = useStops().length > 0;
  const heading = useId();
  const hits = calls.filter(Boolean).length;
  return (
    <article className="panel chore" aria-labelledby={heading}>
      <header>
        <Badge {...badgeOf({ chore, allowances }, stopped)} />
        {nextDueAt && <span className="small">Next due {day(nextDueAt)}</span>}
      </header>
      <div className="body">
        <h2 id={heading}>
          <ChoreSentence {...chore} />
        </h2>
        <div className="record">
          <Calls calls={calls} />
          <p className="small">
            {calls.length > 0
              ? `Forecast right ${count(hits, 'time')} of ${calls.length}.`
              : 'No forecast has been judged yet.'}
            {missing && ` To do it alone, your agent needs ${missing}.`}
          </p>
        </div>
        {handOver && blocked && blocked.code !== 'allowance-unsigned' && (
          <p className="callout warn">
            <Text>{ownersReasons([blocked]).join()}</Text>
          </p>
        )}
        {handOver && (
          <details>
            <summary>The terms, until {date(handOver.endsAt)}</summary>
            <Terms terms={handOver} />
          </details>
        )}
        <Rounds chore={chore} />
        <Controls {...chore} />
      </div>
      {allowances.map((allowance) => (
        <Allowance key={allowance.id} allowance={allowance} />
      ))}
    </article>
  );
}

function Controls({ id, status, state, handOver: terms, proposed, nextDueAt }: ChoreView): ReactNode {
  const wallet = useWallet();
  const openTerms = (): void => goTo(walletLink(wallet.address, 'chores', { terms: id }));
  const renewable = terms?.ending || status === 'ended';
  return (
    <>
      {renewable && (
        <p className="small">
          <Text>{`Renewing keeps the terms until ${date(proposed.endsAt)}, and could cost ${sumOf(proposed.worstCase) || 'gas'} at most.`}</Text>
        </p>
      )}
      <div className="buttons">
        {renewable && (
          <ActButton variant="primary" perform={() => handOver(wallet, id, { spender: proposed.spender })}>
            Renew
          </ActButton>
        )}
        {terms || renewable ? (
          <Button onClick={openTerms}>Change the terms</Button>
        ) : (
          <Button variant={state === 'licensed' ? 'primary' : undefined} onClick={openTerms}>
            Hand over…
          </Button>
        )}
        {terms && nextDueAt && (
          <OrderButton route={`/chores/${id}/skip`} done={`The round of ${day(nextDueAt)} is skipped.`}>
            Skip {day(nextDueAt)}
          </OrderButton>
        )}
        {terms && (
          <OrderButton route={`/chores/${id}/hand-over`} method="DELETE" variant="danger" done="Taken back.">
            Take back
          </OrderButton>
        )}
      </div>
    </>
  );
}
