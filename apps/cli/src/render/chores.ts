import { plainText, plural } from '@shadowright/core';
import type { AmountView, ChoreView, TermsView } from '@shadowright/shared/api';
import { paint } from '../terminal.ts';
import { renderCalls } from './board.ts';

const STATUS: Record<Exclude<ChoreView['status'], 'owner'>, string> = {
  agent: paint('green', 'The agent does it alone'),
  supervised: paint('yellow', 'Supervised: each round waits for approval'),
  ended: paint('yellow', 'The hand-over has ended'),
  'taken-back': 'Taken back',
};

export function renderTime(time: number, timeZone: string): string {
  const parts = { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' } as const;
  return new Date(time).toLocaleString('en-GB', {
    ...parts,
    hour: '2-digit',
    minute: '2-digit',
    timeZone,
    timeZoneName: 'short',
  });
}

function listOf(amounts: AmountView[]): string {
  return amounts.map(({ text }) => text).join(' and ');
}

function renderTerms({ rounds, endsAt, timeZone, worstCase }: TermsView): string {
  const cost = worstCase.length > 0 ? `, costing at most ${listOf(worstCase)} and gas` : '';
  return `${plural(rounds, 'round')} until ${renderTime(endsAt, timeZone)}${cost}`;
}

function renderStatus({ status, state, missing, blocked }: ChoreView): string {
  if (status !== 'owner') return STATUS[status];
  if (blocked?.code === 'never') return 'As proposed';
  return state === 'licensed'
    ? paint('green', 'Ready to hand over')
    : `Its licence needs ${missing}. It could be handed over, supervised`;
}

export function renderChore(chore: ChoreView): string[] {
  const { id, text, calls, nextDueAt, blocked, handOver, proposed } = chore;
  const terms = handOver ?? proposed;
  const next = nextDueAt === null ? '' : ` Next due ${renderTime(nextDueAt, terms.timeZone)}.`;
  const details = [
    `${renderCalls(calls)} Forecast right ${calls.filter(Boolean).length} of ${plural(calls.length, 'time')}.${next}`,
    `${renderStatus(chore)}${handOver || chore.status === 'owner' ? `: ${plainText(renderTerms(terms))}` : ''}.`,
    ...(blocked ? [paint('yellow', plainText(blocked.message))] : []),
  ];
  return [
    `${paint('dim', plainText(id))}  ${paint('cyan', plainText(text))}`,
    ...details.map((line) => `    ${line}`),
  ];
}

export function renderChores(chores: ChoreView[]): string[] {
  if (chores.length === 0) return ['No chores yet: nothing here is done with a rhythm of 20 hours or more.'];
  const ready = chores.filter(({ status, state }) => status === 'owner' && state === 'licensed').length;
  const heading = `${plural(chores.length, 'chore')}${ready > 0 ? `, of which ${ready} could be handed over today` : ''}`;
  return [paint('bold', heading), ...chores.flatMap(renderChore)];
}
