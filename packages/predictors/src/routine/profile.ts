import type { Experience } from '@shadowright/core';
import { correct } from './confidence.ts';
import { fadingAfter, never, observe } from './frequency.ts';
import { Precedents } from './precedents.ts';
import { Repertoire } from './repertoire.ts';
import { advance, type Situation, TURN, turnTo } from './situation.ts';
import { branchOf, logTime, WAITS } from './waits.ts';

/** All that is kept of one wallet. Its size is bounded, however long the history. */
export class Profile {
  readonly precedents = new Precedents();
  readonly repertoire = new Repertoire((habit) => this.precedents.forget(habit));
  situation: Situation | undefined;

  /** These count the owner's decisions: all of them, and those of each kind of turn. */
  decisions = 0;
  readonly all = never();
  readonly repeats = never();
  readonly returns = never();
  readonly novelties = never();
  /** The share of the owner's latest waits that fell in each branch. */
  readonly waits = WAITS.map(() => 1 / WAITS.length);

  learn(experience: Experience): void {
    const from = this.situation;
    const habit = this.repertoire.touch(experience.action);
    const to = advance(from, habit, experience);
    if (!experience.byAgent) this.#takeEvidence(from, to, experience);
    if (from) from.last.followedBy = habit.id;
    habit.category.latest = habit;
    habit.lastAt = to.at;
    habit.lastBurst = to.burst;
    this.situation = to;
    this.repertoire.takeStock();
    this.precedents.moveTo(to);
  }

  #takeEvidence(from: Situation | undefined, to: Situation, experience: Experience): void {
    const { seq, amount, call, note } = experience;
    // A call with a note was not this predictor's own.
    const called = call && note === undefined ? this.repertoire.find(call.action) : undefined;
    if (called) correct(called, experience);

    const habit = to.last;
    const branch = branchOf(to.waitedMs);
    const turn = turnTo(habit, from);
    if (from) this.precedents.file({ seq, habit, turn, branch });
    if (from && from.last !== habit) from.last.lastRun = from.run;

    const fading = fadingAfter(to.waitedMs);
    observe(this.all, true, fading);
    observe(this.repeats, turn === TURN.repeat, fading);
    observe(this.returns, turn === TURN.back, fading);
    observe(this.novelties, turn === TURN.new, fading);
    for (const other of this.repertoire.habits) observe(other.frequency, other === habit, fading);

    habit.noteTiming(logTime(to.at - habit.lastAt), logTime(to.waitedMs));
    habit.noteTurn();
    if (amount && amount > 0) habit.noteAmount(amount);
    if (turn === TURN.new) habit.since = this.decisions;
    habit.count += 1;
    habit.repeats += Number(turn === TURN.repeat);
    habit.bursts += Number(habit.lastBurst !== to.burst);
    habit.longestRun = Math.max(habit.longestRun, to.run);
    habit.lastSeq = seq;

    const pace = 1 / Math.min(++this.decisions, 25);
    this.waits.forEach((share, each) => {
      this.waits[each] = share + pace * (Number(each === branch) - share);
    });
  }
}
