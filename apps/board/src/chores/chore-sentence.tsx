import type { ChoreList, StepView, TermsView } from '@shadowright/shared/api';
import type { ReactNode } from 'react';
import { type Live, useLive } from '../api/queries.ts';
import { withQuery } from '../route.ts';
import { Text } from '../ui/text.tsx';
import { usePhrase } from '../wallet/action-text.tsx';
import { useWallet } from '../wallet/context.ts';
import { capitalised, TIME_ZONE } from '../words/format.ts';

export function useChores(): Live<ChoreList> {
  return useLive(withQuery(`${useWallet().path}/chores`, { timeZone: TIME_ZONE }));
}

export function useStepPhrase(): (step: StepView) => string {
  const phrase = usePhrase();
  return ({ action, amount: { kind, least, most, usual } }) => {
    if (kind === 'proceeds') return `${action.verb} all that${phrase(action).slice(action.verb.length)}`;
    if (kind === 'fixed' && usual && most && usual.amount !== most.amount)
      return `${phrase(action, [usual])} (at most ${most.text})`;
    const from = kind === 'range' && least ? `${least.text.split(' ')[0]} to` : undefined;
    return phrase(action, most ? [most] : [], from);
  };
}

/** Such as "Every second Friday: send 600 USDC to Landlord". */
export function ChoreSentence({ schedule, steps }: Pick<TermsView, 'schedule' | 'steps'>): ReactNode {
  const stepPhrase = useStepPhrase();
  const joints = steps.map(({ turn }, index) => {
    const before = steps[index - 1];
    return !before
      ? ''
      : turn !== null && before.turn !== null && turn !== before.turn
        ? ' or, in turn, '
        : ', then ';
  });
  const what = steps.map((step, index) => joints[index] + stepPhrase(step)).join('');
  return <Text>{`${capitalised(schedule.text)}: ${what}`}</Text>;
}
