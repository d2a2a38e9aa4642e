import type { HandOverBody, StepView, TermsView } from '@shadowright/shared/api';
import { readAddress } from '../words/address.ts';
import { type Reading, readAmount } from '../words/amount.ts';
import { capitalised } from '../words/format.ts';

/** What the owner has typed, by field. A field that they have not touched is absent, and keeps its proposed value. */
export type Edits = Partial<Record<string, string>>;

type StepChanges = NonNullable<HandOverBody['steps']>[number];

/** Turns the edits into a hand-over's body. It is sound only while there are no faults. */
export function readEdits(proposed: TermsView, edits: Edits): { body: HandOverBody; faults: Edits } {
  const faults: Edits = {};
  const read = <Value>(field: string, reader: (typed: string) => Reading<Value>): Value | undefined => {
    const typed = edits[field];
    if (typed === undefined) return undefined;
    const { value, fault } = reader(typed);
    if (fault) faults[field] = fault;
    return value;
  };

  const changesTo = ({ amount, worstPrice }: StepView, index: number): StepChanges => {
    if (edits[`${index}.omit`]) return { omit: true };
    const coins = (field: string, decimals: number | null): string | undefined =>
      read(`${index}.${field}`, (typed) => aboveZero(readAmount(typed, decimals ?? 0)));
    const get = worstPrice && coins('price', worstPrice.decimals);
    return {
      recipient: read(`${index}.recipient`, readAddress),
      amount: coins('amount', amount.decimals),
      least: coins('least', amount.decimals),
      most: coins('most', amount.decimals),
      worstPrice: get ? { pay: worstPrice.pay.amount, get } : undefined,
    };
  };

  const every = read('every', (typed) => readNumber(typed, 1));
  const unit = edits.unit as TermsView['schedule']['unit'] | undefined;
  const firstDueAt = read('firstDueAt', readTime);
  const body = {
    steps: proposed.steps.map(changesTo),
    schedule:
      every || unit || firstDueAt ? { every: every ?? proposed.schedule.every, unit, firstDueAt } : undefined,
    endsAt: read('endsAt', (typed) => readTime(`${typed}T23:59:59`)),
    hitsNeeded: read('hitsNeeded', (typed) => readNumber(typed, 0)),
  };
  return { body, faults };
}

/** Puts the API's refusal of the terms, which is written for programs, beside the field that it is about. */
export function refusedField(message: string): Edits {
  const [, field, problem] =
    /^The terms are not valid\. (?:steps\.|schedule\.)?([\w.]+): ([^.]+)/.exec(message) ?? [];
  return field && problem ? { [field]: `${capitalised(problem)}.` } : {};
}

function aboveZero(reading: Reading<string>): Reading<string> {
  return reading.value === '0' ? { fault: 'Write an amount above 0.' } : reading;
}

function readNumber(typed: string, least: number): Reading<number> {
  const value = Number.parseFloat(typed);
  return value >= least ? { value } : { fault: `Write a number from ${least} up.` };
}

/** A date field's value is on the owner's own clock. */
function readTime(typed: string): Reading<number> {
  const value = new Date(typed).getTime();
  return value > 0 ? { value } : { fault: 'Choose a date.' };
}

/** The value that a `datetime-local` field shows for a time. Its first ten letters are a `date` field's. */
export function fieldTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
