import { type Action, CATEGORIES, type Category, DAY } from '@shadowright/core';
import type { Dice } from './dice.ts';

const SHAPES: readonly (readonly Category[])[] = [
  ['claim', 'swap', 'transfer'],
  ['claim', 'stake', 'transfer'],
  ['claim', 'defi', 'transfer'],
  ['claim', 'swap', 'stake'],
  ['claim', 'claim', 'swap', 'transfer'],
  ['claim', 'stake'],
  ['swap', 'transfer'],
  ['transfer'],
  ['transfer'],
];

export interface Move {
  action: Action;
  received: string[];
}

/** What an owner does again and again: a few steps, each of which may vary. */
export interface Routine {
  periodMs: number;
  /** Gives the moves of the next round. */
  round(): Move[];
}

export function madeUpAction(dice: Dice, category = dice.pick(CATEGORIES), coin = madeUpCoin(dice)): Action {
  return { category, verb: category, target: `target ${dice.whole(0, 1e9)}`, coin, intoCoin: null };
}

function madeUpCoin(dice: Dice): string | null {
  return dice.chance(0.4) ? 'gas coin' : dice.chance(0.1) ? null : `coin ${dice.whole(0, 12)}`;
}

/** `earlier` holds the owner's actions so far: a new routine often keeps some, such as the recipients. */
export function madeUpRoutine(dice: Dice, earlier: Action[], slips: number): Routine {
  const shape = dice.chance(0.55)
    ? dice.pick(SHAPES)
    : Array.from({ length: dice.whole(1, 6) }, () => dice.pick([...CATEGORIES, 'transfer' as const]));
  const isMonthly = dice.chance(shape.length === 1 ? 0.4 : 0.05);
  let coin = madeUpCoin(dice);
  const steps = shape.map((category) => {
    const kept = earlier.filter((action) => action.category === category);
    const action =
      kept.length > 0 && dice.chance(0.25) ? dice.pick(kept) : madeUpAction(dice, category, coin);
    earlier.push(action);
    if (category !== 'claim' || dice.chance(0.3)) coin = madeUpCoin(dice);
    const received = category === 'transfer' || coin === null ? [] : [coin];
    const choose = madeUpChoice(dice, action);
    const skips = dice.chance(0.08) ? dice.between(0.1, 0.5) : slips * dice.between(0, 1);
    const times = dice.chance(0.06) ? dice.whole(2, 4) : 1;
    const stutters = dice.chance(0.06) ? dice.between(0.1, 0.5) : slips * dice.pick([0, 0, 0.5]);
    return (): Move[] => {
      const length = dice.chance(skips) ? 0 : times + Number(dice.chance(stutters));
      return Array.from({ length }, () => ({ action: choose(), received }));
    };
  });
  return {
    periodMs:
      DAY *
      (isMonthly ? dice.between(14, 35) : dice.chance(0.65) ? dice.between(1.5, 8) : dice.scale(0.3, 45)),
    round: () => steps.flatMap((step) => step()),
  };
}

/** Most steps are always the same. Others go to one of a few targets: by turns, in spells, or at random. */
function madeUpChoice(dice: Dice, action: Action): () => Action {
  if (!dice.chance(action.category === 'transfer' ? 0.6 : 0.08)) return () => action;
  const rival = (): Action => madeUpAction(dice, action.category, action.coin);
  const [second, third] = [rival(), rival()];
  const order = dice.pick([
    [action, second],
    [action, second],
    [action, second],
    [action, second],
    [action, second, third],
    [action, action, second],
  ]);
  const manner = dice.pick(['by turns', 'by turns', 'in spells', 'at random', 'at random']);
  const moves = manner === 'by turns' ? dice.pick([1, 1, 1, 0.9]) : dice.between(0.05, 0.35);
  const favour = dice.between(0, 0.7);
  let place = 0;
  return () => {
    if (manner === 'at random') return dice.chance(favour) ? action : dice.pick(order);
    place += Number(dice.chance(moves));
    return order[place % order.length] ?? action;
  };
}
