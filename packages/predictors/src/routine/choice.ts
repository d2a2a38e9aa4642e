import type { Action } from '@shadowright/core';
import { never } from './frequency.ts';

/** What choices have in common that share a target, a coin or a category. */
export class Family {
  /** That of its first choice. */
  readonly id: number;
  /** For a coin, the running mean of the log of the owner's amounts. */
  usualSize: number | undefined;

  /** For a category, the choice taken last, and how often the owner then stays with it or moves on by turns. */
  latest: Choice | undefined;
  stays = 0.3;
  rotates = 0.3;

  // Summed over its choices by the list of choices.
  members = 0;
  lately = 0;
  rank = 0;

  constructor(id: number) {
    this.id = id;
  }
}

/** One action that a wallet has taken, and what is known of it. */
export class Choice {
  readonly id: number;
  readonly action: Action;
  readonly target: Family;
  readonly coin: Family;
  readonly category: Family;

  // Context, which an agent's act also moves.
  /** How many other choices were taken since. */
  rank = 0;
  lastAt = 0;
  lastBurst = 0;
  followedBy = 0;

  // Evidence, which only the owner gives.
  readonly frequency = never();
  count = 0;
  repeats = 0;
  bursts = 0;
  lastRun = 0;
  longestRun = 0;
  lastSeq = 0;
  correction = 0;
  /** The id of the choice of the same category that came next, last time. */
  nextOfKind = 0;
  /** How many decisions the owner had made before the first time. */
  since = 0;
  /** Running means in log time: the gap between two times, how much that varies, and the wait before one. */
  gap = 0;
  gapSpread = 0;
  lead = 0;
  /** The last amount. Its log is compared, so that the unit does not matter. */
  amount = { size: 0, isKnown: false, isRound: false, isSame: false, change: 0, againstCoin: 0 };

  /** Scratch space for drawing up a shortlist. */
  promise = 0;

  constructor(id: number, action: Action, known: readonly Choice[]) {
    this.id = id;
    this.action = action;
    this.target = known.find((other) => other.action.target === action.target)?.target ?? new Family(id);
    this.coin = known.find((other) => other.action.coin === action.coin)?.coin ?? new Family(id);
    this.category =
      known.find((other) => other.action.category === action.category)?.category ?? new Family(id);
  }

  /** Call it before `count` and `lastAt` move. */
  noteTiming(gap: number, wait: number): void {
    this.lead += (wait - this.lead) / Math.min(this.count + 1, 4);
    if (this.count === 0) return;
    const surprise = gap - this.gap;
    this.gap += surprise / Math.min(this.count, 4);
    if (this.count > 1) this.gapSpread += (Math.abs(surprise) - this.gapSpread) / Math.min(this.count - 1, 6);
  }

  /** Recipients who take turns show within their category, whatever comes between them. */
  noteTurn(): void {
    const { category } = this;
    const { latest } = category;
    if (!latest) return;
    category.stays += (Number(latest === this) - category.stays) / 4;
    if (latest.nextOfKind !== 0) {
      category.rotates += (Number(latest !== this && latest.nextOfKind === this.id) - category.rotates) / 4;
    }
    latest.nextOfKind = this.id;
  }

  /** A tiny amount is often a test before the real one, and a fixed or round one marks a routine. */
  noteAmount(amount: number): void {
    const before = this.amount;
    const size = Math.log(amount);
    const usual = this.coin.usualSize ?? size;
    const leading = amount / 10 ** Math.floor(size / Math.LN10 + 1e-9);
    this.coin.usualSize = usual + (size - usual) / 5;
    this.amount = {
      size,
      isKnown: true,
      isRound: Math.abs(leading - Math.round(leading)) < 1e-6,
      isSame: before.isKnown && size === before.size,
      change: before.isKnown ? Math.tanh((size - before.size) / 3) : 0,
      againstCoin: Math.tanh((size - usual) / 4),
    };
  }
}
