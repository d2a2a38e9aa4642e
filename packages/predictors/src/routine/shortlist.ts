import { SPAN, shareOf } from './frequency.ts';
import type { Habit } from './habit.ts';
import { FADE } from './precedents.ts';
import type { Profile } from './profile.ts';
import type { Situation } from './situation.ts';

const LONGEST = 10;
/** Past the first few, a habit needs this much of the best one's promise. The surer the wallet, the shorter the list. */
const ALWAYS_KEPT = 3;
const CUT = 0.12;

/** The owner's habits that are worth scoring: recent ones, frequent ones, and those that like situations led to. */
export function shortlist({ repertoire, precedents, all }: Profile, { last }: Situation): Habit[] {
  for (const habit of repertoire.habits) {
    const frequency =
      4 * shareOf(habit.frequency, all, SPAN.usually) + 2 * shareOf(habit.frequency, all, SPAN.weeks);
    habit.promise = 2 / (1 + habit.rank) + frequency + (habit.target === last.target ? 0.2 : 0);
  }
  for (const recalled of precedents.recalled) {
    let weight = 0.2;
    for (const { habit } of recalled) {
      if (habit) habit.promise += weight;
      weight *= FADE;
    }
  }
  const best: Habit[] = [];
  for (const habit of repertoire.habits) {
    if (habit.count === 0) continue;
    let place = best.length;
    for (; place > 0 && (best[place - 1] as Habit).promise < habit.promise; place--) {
      if (place < LONGEST) best[place] = best[place - 1] as Habit;
    }
    if (place < LONGEST) best[place] = habit;
  }
  const least = CUT * (best[0]?.promise ?? 0);
  return best.filter(({ promise }, place) => place < ALWAYS_KEPT || promise >= least);
}
