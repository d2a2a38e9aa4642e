import { lapseOf, licensedRecords, stateOfRequest } from '@shadowright/core';
import type { ChoreView, Need } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import { describeActivity } from '../views/sentences.ts';
import type { Situation } from './permissions.ts';

/** What waits for the owner, the most urgent first. */
export function needsOf(
  { directory }: Needs<'directory'>,
  { wallet, state, now }: Situation,
  { chores, hasAgent }: { chores: ChoreView[]; hasAgent: boolean },
): Need[] {
  const need = (
    kind: Need['kind'],
    id: string | null,
    message: string,
    until: number | null = null,
  ): Need => ({ kind, id, message, until });
  const running = chores.filter(({ handOver }) => handOver);
  const requests = state.ledger.requests
    .filter((request) => stateOfRequest(request, state, now) === 'pending')
    .sort((a, b) => a.expiresAt - b.expiresAt);
  // A licence that no agent could use is no reason to trouble its owner.
  const inUse = new Set(hasAgent ? licensedRecords(state, now).map(({ action }) => action.category) : []);
  const lapses = [...inUse].map((category) => ({ category, ...lapseOf(state, category, now) }));

  return [
    ...(state.ledger.paused ? [need('paused', null, 'Your agent is paused until you resume it.')] : []),
    ...requests.map(({ id, kind, activity, expiresAt }) => {
      const what = describeActivity(directory, wallet, activity);
      return need(
        'request',
        id,
        kind === 'approval' ? `May your agent ${what}?` : `Was this you: ${what}?`,
        expiresAt,
      );
    }),
    ...(running.length > 0 && !hasAgent
      ? [need('no-agent', null, 'You have handed over a chore, but no agent has a token.')]
      : []),
    ...running.flatMap(({ id, text, rounds }) =>
      rounds[0]?.outcome === 'missed' ? need('round-missed', id, `The last round was missed. ${text}.`) : [],
    ),
    ...running.flatMap(({ id, text, handOver }) =>
      handOver?.ending
        ? need('hand-over-ending', id, `This hand-over ends soon. ${text}.`, handOver.endsAt)
        : [],
    ),
    ...lapses.flatMap(({ category, status, at }) => {
      if (status === 'lapsing')
        return need('licence-lapsing', category, `The ${category} licence lapses soon.`, at);
      return status === 'lapsed'
        ? need('licence-lapsed', category, `The ${category} licence has lapsed.`)
        : [];
    }),
    ...chores.flatMap(({ id, text, state, status }) =>
      status === 'owner' && state === 'licensed'
        ? need('ready-to-hand-over', id, `This could be handed over. ${text}.`)
        : [],
    ),
  ];
}
