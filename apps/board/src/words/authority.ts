import type { Reason } from '@shadowright/core';
import type { BoardView } from '@shadowright/shared/api';
import { CATEGORY_WORDS } from './categories.ts';
import { capitalised, count, list, number, score } from './format.ts';

export interface Authority {
  tone: 'licensed' | 'learning' | 'held';
  headline: string;
  why: string;
}

type Licences = BoardView['licences'];

/** What has been earned and why. Whatever stops the agent is said before any licence that it holds. */
export function authorityOf(board: BoardView, blockers: readonly Reason[]): Authority {
  const held = board.licences.filter(({ state }) => state === 'licensed');
  const valid = held.filter(({ lapse }) => lapse?.status !== 'lapsed');
  const activities = list(valid.map(({ category }) => CATEGORY_WORDS[category].activity));
  if (blockers.length > 0) {
    const why = blockers.map(({ message }) => capitalised(message)).join(' ');
    return { tone: 'held', headline: 'No licence can be used just now.', why };
  }
  if (valid.length > 0) {
    return {
      tone: 'licensed',
      headline: `Licensed to ${activities}.`,
      why: `Shadowright predicted ${score(valid.flatMap(({ calls }) => calls))} decisions ${valid.length > 1 ? 'of these kinds' : 'of this kind'} without seeing them. A licence covers only your usual action and amount, when it is due.`,
    };
  }
  if (held.length > 0) {
    return {
      tone: 'held',
      headline: 'The licences have lapsed.',
      why: 'They went too long without a hit. One hit revives a licence, or you can renew them.',
    };
  }
  return { tone: 'learning', headline: 'No licence is held for now.', why: whatIsNext(board) };
}

function whatIsNext({ memories, licences, milestones, progress }: BoardView): string {
  if (memories === 0) {
    return progress
      ? 'Shadowright has seen no decision of this wallet. It starts to learn with the first one.'
      : 'This wallet’s history has not been read yet. If that does not start soon, check that the observer is running.';
  }
  const revoked = milestones.findLast(({ change }) => change === 'revoked');
  const cause = revoked
    ? `The ${CATEGORY_WORDS[revoked.category].name} licence was revoked at decision ${number(revoked.seq)}`
    : `After ${count(memories, 'decision')}, no category is predicted well enough`;
  const closest = closestToLicence(licences);
  const next = closest
    ? ` Closest to a licence is ${CATEGORY_WORDS[closest.category].name}, which needs ${closest.missing}.`
    : '';
  return `${cause}.${next}`;
}

function closestToLicence(licences: Licences): Licences[number] | undefined {
  return licences
    .filter(({ hitsToLicence, memories }) => hitsToLicence !== null && memories > 0)
    .sort((a, b) => Number(a.hitsToLicence) - Number(b.hitsToLicence))[0];
}
