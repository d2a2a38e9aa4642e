import { SPAN, shareOf } from './frequency.ts';
import type { Habit } from './habit.ts';
import { FADE } from './precedents.ts';
import type { Profile } from './profile.ts';
import type { Situation } from './situation.ts';

const SHORTLIST = 7;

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
      if (place < SHORTLIST) best[place] = best[place - 1] as Habit;
    }
    if (place < SHORTLIST) best[place] = habit;
  }
  return best;
}
