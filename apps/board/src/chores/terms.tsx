import type { TermsView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { Text } from '../ui/text.tsx';
import { TargetAddress } from '../wallet/action-text.tsx';
import { sumOf } from '../words/action.ts';
import { capitalised, count, date, TIME_ZONE } from '../words/format.ts';
import { useStepPhrase } from './chore-sentence.tsx';

/** The terms in coins and dates, and the most that they could cost. */
export function Terms({ terms }: { terms: TermsView }): ReactNode {
  const { steps, schedule, timeZone, endsAt, rounds, mostPerRound, worstCase } = terms;
  const stepPhrase = useStepPhrase();
  const passesOn = steps.some(({ amount }) => amount.kind === 'proceeds');
  return (
    <dl className="terms">
      <dt>What</dt>
      {[...steps.entries()].map(([index, step]) => (
        <dd key={index}>
          <Text>{capitalised(stepPhrase(step)) + (step.turn === null ? '' : ', every other round')}</Text>
          <TargetAddress action={step.action} />
          {step.worstPrice && (
            <p className="small">
              <Text>{`Only if it gets at least ${step.worstPrice.get.text} for ${step.worstPrice.pay.text}.`}</Text>
            </p>
          )}
        </dd>
      ))}
      <dt>When</dt>
      <dd>
        {capitalised(schedule.text)}, from {date(schedule.firstDueAt)}
        {timeZone !== TIME_ZONE && ` (${timeZone} time)`}
      </dd>
      <dt>Until</dt>
      <dd>
        {date(endsAt)}: {count(rounds, 'round')}
      </dd>
      <dt>Could cost</dt>
      <dd>
        <strong>
          <Text>{worstCase.length > 0 ? `${sumOf(worstCase)} at most` : 'Only gas'}</Text>
        </strong>
        <p className="small">
          {mostPerRound.length > 0 && <Text>{`Up to ${sumOf(mostPerRound)} a round, and gas. `}</Text>}
          {passesOn && 'What a step brings in is passed on in full.'}
        </p>
      </dd>
    </dl>
  );
}
