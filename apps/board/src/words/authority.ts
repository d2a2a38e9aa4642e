import type { BoardView } from '@shadowright/shared/api';
import { CATEGORY_WORDS } from './categories.ts';
import { count, list, number, score } from './format.ts';

export interface Authority {
  tone: 'licensed' | 'learning' | 'held' | 'faulty';
  headline: string;
  why: string;
}

type Licences = BoardView['licences'];

/** What the agent may do and why. Whatever stops it is said before any licence that it holds. */
export function authorityOf(board: BoardView): Authority {
  const held = board.licences.filter(({ state }) => state === 'licensed');
  const valid = held.filter(({ lapse }) => lapse?.status !== 'lapsed');
  const activities = list(valid.map(({ category }) => CATEGORY_WORDS[category].activity));
  const obstacle = obstacleOf(board, activities);
  if (obstacle) return obstacle;
  if (valid.length > 0) {
    return {
      tone: 'licensed',
      headline: `The agent may ${activities} on its own.`,
      why: `Shadowright predicted ${score(valid.flatMap(({ calls }) => calls))} decisions ${valid.length > 1 ? 'of these kinds' : 'of this kind'} without seeing them. Everything else needs your signature.`,
    };
  }
  if (held.length > 0) {
    return {
      tone: 'held',
      headline: 'The agent’s licences have lapsed.',
      why: 'They went too long without a hit, so everything needs your signature. One hit revives a licence, or you can renew them.',
    };
  }
  return { tone: 'learning', headline: 'The agent may not act alone for now.', why: whatIsNext(board) };
}

function obstacleOf(
  { broken, progress, watching, paused }: BoardView,
  activities: string,
): Authority | undefined {
  const stopped = 'The agent may do nothing alone.';
  if (broken)
    return { tone: 'faulty', headline: stopped, why: `This wallet’s memories do not add up. ${broken}` };
  if (progress?.phase === 'halted') {
    const why = `Shadowright has stopped following this wallet. ${progress.problem ?? ''}`;
    return { tone: 'faulty', headline: stopped, why };
  }
  if (!watching) {
    const why =
      'This wallet is not being watched. Its memories are kept: watch it again to carry on from them.';
    return { tone: 'held', headline: stopped, why };
  }
  if (paused) {
    const afterwards = activities
      ? `Once you resume, it may ${activities} again.`
      : 'Shadowright keeps learning meanwhile.';
    return {
      tone: 'held',
      headline: 'The agent is paused.',
      why: `Everything needs your signature. ${afterwards}`,
    };
  }
  if (progress?.phase === 'backfilling') {
    const why =
      'Shadowright predicts each past decision before it looks. The agent may do nothing alone until all are judged.';
    return { tone: 'learning', headline: 'Reading this wallet’s history.', why };
  }
  return undefined;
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
  return `${cause}, so everything needs your signature.${next}`;
}

function closestToLicence(licences: Licences): Licences[number] | undefined {
  return licences
    .filter(({ hitsToLicence, memories }) => hitsToLicence !== null && memories > 0)
    .sort((a, b) => Number(a.hitsToLicence) - Number(b.hitsToLicence))[0];
}
