import type { Choice } from './choice.ts';
import { SPAN, shareOf } from './frequency.ts';
import { FADE } from './precedents.ts';
import type { Profile } from './profile.ts';
import type { Situation } from './situation.ts';

const LONGEST = 10;
/** Past the first few, a choice needs this much of the best one's promise. The surer the wallet, the shorter the list. */
const ALWAYS_KEPT = 3;
const CUT = 0.12;

/** The owner's choices that are worth scoring: recent ones, frequent ones, and those that like situations led to. */
export function shortlist({ choiceList, precedents, all }: Profile, { last }: Situation): Choice[] {
  for (const choice of choiceList.choices) {
    const frequency =
      4 * shareOf(choice.frequency, all, SPAN.usually) + 2 * shareOf(choice.frequency, all, SPAN.weeks);
    choice.promise = 2 / (1 + choice.rank) + frequency + (choice.target === last.target ? 0.2 : 0);
  }
  for (const recalled of precedents.recalled) {
    let weight = 0.2;
    for (const { choice } of recalled) {
      if (choice) choice.promise += weight;
      weight *= FADE;
    }
  }
  const best: Choice[] = [];
  for (const choice of choiceList.choices) {
    if (choice.count === 0) continue;
    let place = best.length;
    for (; place > 0 && (best[place - 1] as Choice).promise < choice.promise; place--) {
      if (place < LONGEST) best[place] = best[place - 1] as Choice;
    }
    if (place < LONGEST) best[place] = choice;
  }
  const least = CUT * (best[0]?.promise ?? 0);
  return best.filter(({ promise }, place) => place < ALWAYS_KEPT || promise >= least);
}
