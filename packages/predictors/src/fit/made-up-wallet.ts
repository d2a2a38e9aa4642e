import { type Action, DAY } from '@shadowright/core';
import type { Step } from '../sequence.ts';
import type { Dice } from './dice.ts';
import { type Move, madeUpAction, madeUpRoutine } from './made-up-routine.ts';

export interface MadeUpStep extends Step {
  byAgent?: boolean;
}

/**
 * A wallet that keeps routines, with slips, one-offs and changes of routine. The real wallets that are public
 * seldom cycle, never say what they received and have no agent, so the fit learns those things from these.
 */
export function madeUpWallet(dice: Dice): MadeUpStep[] {
  const isSteady = dice.chance(0.25);
  const slips = isSteady ? 0 : dice.pick([0, 0.03, 0.06, 0.1, 0.2]);
  const oneOffs = isSteady ? 0 : dice.pick([0, 0.03, 0.06, 0.12, 0.25]);
  const [oneOffsInBursts, tellsReceived] = [dice.chance(0.6), dice.chance(0.4)];
  const [hasAgent, hasBursts] = [dice.chance(isSteady ? 0.6 : 0.2), dice.chance(0.88)];
  const [paceMs, paceSpread] = [dice.scale(15_000, 1_500_000), dice.pick([1, 1.3, 2, 3, 5])];
  const jitter = dice.pick([0, 0.02, 0.1, 0.3, 0.5, 0.8]);
  const oneOff = madeUpOneOffs(dice);
  const earlier: Action[] = [];
  const steps: MadeUpStep[] = [];
  const amountOf = madeUpAmounts(dice);
  let at = 0;
  const take = ({ action, received }: Move, waitMs: number, byAgent = false): void => {
    at += Math.round(waitMs);
    steps.push({ at, action, amount: amountOf(action), received: tellsReceived ? received : [], byAgent });
  };

  for (let eras = dice.pick([1, 1, 2, 2, 2, 3]); eras > 0; eras--) {
    const routines = Array.from({ length: isSteady ? 1 : dice.pick([1, 1, 1, 1, 2, 3]) }, () => ({
      ...madeUpRoutine(dice, earlier, slips),
      dueAt: at + dice.between(0.5, 5) * DAY,
    }));
    const rounds = dice.whole(5, 36);
    const agentFrom = hasAgent ? dice.whole(5, 14) : rounds;
    for (let round = 0; round < rounds; round++) {
      const routine = routines.reduce((first, other) => (other.dueAt < first.dueAt ? other : first));
      const gapMs = (): number => routine.periodMs * dice.between(1 - jitter, 1 + jitter);
      const byAgent = round >= agentFrom * routines.length && dice.chance(0.95);
      const stepMs = (): number =>
        byAgent ? dice.scale(1000, 30_000) : paceMs * dice.scale(1 / paceSpread, paceSpread);
      if (dice.chance(oneOffs)) take(oneOff(), Math.max(0, routine.dueAt - at) * dice.between(0, 1));
      routine.round().forEach((move, index) => {
        const openingMs = Math.max(routine.dueAt - at, stepMs());
        take(move, !hasBursts ? gapMs() : index === 0 ? openingMs : stepMs(), byAgent);
        if (oneOffsInBursts && !byAgent && dice.chance(0.7 * oneOffs)) take(oneOff(), stepMs());
      });
      routine.dueAt = Math.max(routine.dueAt, at) + gapMs();
    }
    at += Math.round(dice.pick([0, 0, 1]) * dice.between(0, 120) * DAY);
  }
  return steps;
}

/** Decisions outside any routine: some never seen again, some from a small stock. */
function madeUpOneOffs(dice: Dice): () => Move {
  const stock = Array.from({ length: dice.whole(1, 8) }, () => madeUpAction(dice));
  const fresh = dice.pick([0, 0.5, 1, 1]);
  return () => ({ action: dice.chance(fresh) ? madeUpAction(dice) : dice.pick(stock), received: [] });
}

/** Each action has its own size, and is either fixed or varies around it. */
function madeUpAmounts(dice: Dice): (action: Action) => number | null {
  const [isTold, fixed, spread] = [dice.chance(0.8), dice.pick([0, 0, 0.3, 1]), dice.scale(1.1, 6)];
  const shared = dice.chance(0.4) ? dice.pick([1, 10, 25]) : undefined;
  const digits = dice.pick([1, 3, 3, 9]);
  const usual = new Map<Action, { amount: number; isFixed: boolean }>();
  return (action) => {
    if (!isTold || action.coin === null) return null;
    const own = usual.get(action) ?? { amount: shared ?? dice.scale(1, 300), isFixed: dice.chance(fixed) };
    usual.set(action, own);
    return Number((own.amount * (own.isFixed ? 1 : dice.scale(1 / spread, spread))).toPrecision(digits));
  };
}
