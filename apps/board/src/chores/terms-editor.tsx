import type { AmountView, StepView, TermsView } from '@shadowright/shared/api';
import type { ComponentProps, ReactNode } from 'react';
import { Choice, Field, Select, VERBATIM } from '../ui/form.tsx';
import { ActionText } from '../wallet/action-text.tsx';
import { inCoins, unitOf } from '../words/amount.ts';
import { type Edits, fieldTime } from './edits.ts';

interface Props {
  proposed: TermsView;
  edits: Edits;
  faults: Edits;
  onChange(edits: Edits): void;
}

type Bind = (
  field: string,
  proposed: string,
) => Pick<ComponentProps<typeof Field>, 'fault' | 'onChange'> & { value: string };

const UNITS = [
  ['day', 'days'],
  ['week', 'weeks'],
  ['month', 'months'],
] as const;

export function TermsEditor({ proposed, edits, faults, onChange }: Props): ReactNode {
  const { steps, schedule, endsAt, hitsNeeded } = proposed;
  const bind: Bind = (field, value) => ({
    value: edits[field] ?? value,
    fault: faults[field],
    onChange: (typed) => onChange({ ...edits, [field]: typed }),
  });
  return (
    <div className="form">
      {[...steps.entries()].map(([index, step]) => (
        <StepEditor
          key={index}
          step={step}
          optional={steps.length > 1}
          bind={(field, value) => bind(`${index}.${field}`, value)}
        />
      ))}
      <div className="fields">
        <Field label="Every" type="number" min={1} step="any" {...bind('every', `${schedule.every}`)} />
        <Select label="Counted in" options={UNITS} {...bind('unit', schedule.unit)} />
      </div>
      <div className="fields dates">
        <Field
          label="First round"
          type="datetime-local"
          {...bind('firstDueAt', fieldTime(schedule.firstDueAt))}
        />
        <Field label="Last day" type="date" {...bind('endsAt', fieldTime(endsAt).slice(0, 10))} />
      </div>
      <Field
        label="Right forecasts before it acts alone"
        type="number"
        min={0}
        hint="Until then, each round waits for your approval."
        {...bind('hitsNeeded', `${hitsNeeded}`)}
      />
    </div>
  );
}

function StepEditor({ step, optional, bind }: { step: StepView; optional: boolean; bind: Bind }): ReactNode {
  const { action, amount, worstPrice } = step;
  const omit = bind('omit', '');
  const coins = (
    label: string,
    field: string,
    shown: AmountView | null,
    decimals = amount.decimals,
  ): ReactNode =>
    shown && (
      <Field
        label={label}
        inputMode="decimal"
        unit={unitOf(shown)}
        {...bind(field, inCoins(shown.amount, decimals ?? 0))}
      />
    );
  return (
    <fieldset>
      {optional && (
        <Choice
          type="checkbox"
          label={<ActionText action={action} />}
          checked={!omit.value}
          onChange={(kept) => omit.onChange(kept ? '' : 'yes')}
        />
      )}
      {!omit.value && (
        <>
          {amount.kind === 'fixed' && coins('Amount', 'amount', amount.usual ?? amount.most)}
          {amount.kind === 'range' && (
            <div className="fields">
              {coins('At least', 'least', amount.least)}
              {coins('At most', 'most', amount.most)}
            </div>
          )}
          {worstPrice &&
            coins(
              `The least to get for ${worstPrice.pay.text}`,
              'price',
              worstPrice.get,
              worstPrice.decimals,
            )}
          {action.category === 'transfer' && (
            <Field
              label="Recipient"
              className="maskable"
              {...VERBATIM}
              {...bind('recipient', action.target)}
            />
          )}
        </>
      )}
    </fieldset>
  );
}
