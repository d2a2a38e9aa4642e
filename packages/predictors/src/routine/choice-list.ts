import { type Action, sameAction } from '@shadowright/core';
import { Choice, type Family } from './choice.ts';
import { SPAN } from './frequency.ts';

const CAPACITY = 36;
/** So many of the latest actions are never forgotten, however rare. */
const PROTECTED = 16;

/** The actions that a wallet has lately or often taken. */
export class ChoiceList {
  /** The latest first. */
  readonly choices: Choice[] = [];
  readonly #onForget: (choice: Choice) => void;
  #lastId = 0;

  constructor(onForget: (choice: Choice) => void) {
    this.#onForget = onForget;
  }

  find(action: Action): Choice | undefined {
    return this.choices.find((choice) => sameAction(choice.action, action));
  }

  /** Brings the action's choice to the front, and makes one if it is new. */
  touch(action: Action): Choice {
    const { choices } = this;
    const known = this.find(action);
    const choice = known ?? new Choice(++this.#lastId, action, choices);
    if (!known && choices.length === CAPACITY) this.#forgetRarest();
    for (let rank = known?.rank ?? choices.length; rank > 0; rank--)
      choices[rank] = choices[rank - 1] as Choice;
    choices[0] = choice;
    return choice;
  }

  /** Brings ranks and the families' sums up to date. */
  takeStock(): void {
    const { choices } = this;
    for (const { target, coin, category } of choices) {
      target.members = coin.members = category.members = 0;
    }
    choices.forEach((choice, rank) => {
      choice.rank = rank;
      enrol(choice.target, choice);
      enrol(choice.coin, choice);
      enrol(choice.category, choice);
    });
  }

  #forgetRarest(): void {
    const ever = ({ frequency }: Choice): number => frequency[SPAN.ever] ?? 0;
    const rarest = this.choices
      .slice(PROTECTED)
      .reduce((least, choice) => (ever(choice) < ever(least) ? choice : least));
    this.choices.splice(rarest.rank, 1);
    this.#onForget(rarest);
  }
}

function enrol(family: Family, { rank, frequency }: Choice): void {
  const isFirst = family.members++ === 0;
  family.lately = (isFirst ? 0 : family.lately) + (frequency[SPAN.lately] ?? 0);
  if (isFirst) family.rank = rank;
}
