import { type Action, sameAction } from '@shadowright/core';
import { SPAN } from './frequency.ts';
import { type Family, Habit } from './habit.ts';

const CAPACITY = 36;
/** So many of the latest actions are never forgotten, however rare. */
const PROTECTED = 16;

/** The actions that a wallet has lately or often taken. */
export class Repertoire {
  /** The latest first. */
  readonly habits: Habit[] = [];
  readonly #onForget: (habit: Habit) => void;
  #lastId = 0;

  constructor(onForget: (habit: Habit) => void) {
    this.#onForget = onForget;
  }

  find(action: Action): Habit | undefined {
    return this.habits.find((habit) => sameAction(habit.action, action));
  }

  /** Brings the action's habit to the front, and makes one if it is new. */
  touch(action: Action): Habit {
    const { habits } = this;
    const known = this.find(action);
    const habit = known ?? new Habit(++this.#lastId, action, habits);
    if (!known && habits.length === CAPACITY) this.#forgetRarest();
    for (let rank = known?.rank ?? habits.length; rank > 0; rank--) habits[rank] = habits[rank - 1] as Habit;
    habits[0] = habit;
    return habit;
  }

  /** Brings ranks and the families' sums up to date. */
  takeStock(): void {
    const { habits } = this;
    for (const { target, coin, category } of habits) {
      target.members = coin.members = category.members = 0;
    }
    habits.forEach((habit, rank) => {
      habit.rank = rank;
      enrol(habit.target, habit);
      enrol(habit.coin, habit);
      enrol(habit.category, habit);
    });
  }

  #forgetRarest(): void {
    const ever = ({ frequency }: Habit): number => frequency[SPAN.ever] ?? 0;
    const rarest = this.habits
      .slice(PROTECTED)
      .reduce((least, habit) => (ever(habit) < ever(least) ? habit : least));
    this.habits.splice(rarest.rank, 1);
    this.#onForget(rarest);
  }
}

function enrol(family: Family, { rank, frequency }: Habit): void {
  const isFirst = family.members++ === 0;
  family.lately = (isFirst ? 0 : family.lately) + (frequency[SPAN.lately] ?? 0);
  if (isFirst) family.rank = rank;
}
