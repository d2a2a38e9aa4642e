import { type Experience, SITTING_MS } from '@shadowright/core';
import { ChoiceList } from './choice-list.ts';
import { correct } from './confidence.ts';
import { fadingAfter, never, observe } from './frequency.ts';
import { Precedents } from './precedents.ts';
import { advance, CUE, type Situation, TURN, turnTo } from './situation.ts';
import { branchOf, isBreak, logTime, WAITS } from './waits.ts';

/** All that is kept of one wallet. Its size is bounded, however long the history. */
export class Profile {
  readonly precedents = new Precedents();
  readonly choiceList = new ChoiceList((choice) => this.precedents.forget(choice));
  situation: Situation | undefined;

  /** These count the owner's decisions: all of them, and those of each kind of turn. */
  decisions = 0;
  readonly all = never();
  readonly repeats = never();
  readonly returns = never();
  readonly novelties = never();
  /** The share of the owner's latest waits that fell in each branch. */
  readonly waits = WAITS.map(() => 1 / WAITS.length);

  /** Where things stood before the present burst, if that is all the agent's. */
  #beforeAgent: Situation | undefined;

  /**
   * The situation to go on from after a break, if an agent has stopped where the owner never does. It has crashed, and
   * the routine will start afresh: the owner's record says nothing about what else could follow.
   */
  get restart(): Situation | undefined {
    if (!this.#beforeAgent || !this.situation) return undefined;
    const followers = this.precedents.recalled[CUE.lastAction] ?? [];
    const isMidway = followers.length > 0 && !followers.some(({ branch }) => isBreak(branch));
    return isMidway ? { ...this.#beforeAgent, at: this.situation.at } : undefined;
  }

  learn(experience: Experience): void {
    const opensBurst = experience.at - (this.situation?.at ?? 0) > SITTING_MS;
    const restart = opensBurst ? this.restart : undefined;
    if (restart) this.precedents.moveTo(restart);
    const from = restart ?? this.situation;
    if (opensBurst || !experience.byAgent) this.#beforeAgent = experience.byAgent ? from : undefined;
    const choice = this.choiceList.touch(experience.action);
    const to = advance(from, choice, experience);
    if (!experience.byAgent) this.#takeEvidence(from, to, experience);
    if (from) from.last.followedBy = choice.id;
    choice.category.latest = choice;
    choice.lastAt = to.at;
    choice.lastBurst = to.burst;
    this.situation = to;
    this.choiceList.takeStock();
    this.precedents.moveTo(to);
  }

  #takeEvidence(from: Situation | undefined, to: Situation, experience: Experience): void {
    const { seq, amount, call } = experience;
    const called = call && this.choiceList.find(call.action);
    if (called) correct(called, experience);

    const choice = to.last;
    const branch = branchOf(to.waitedMs);
    const turn = turnTo(choice, from);
    if (from) this.precedents.file({ seq, choice, turn, branch });
    if (from && from.last !== choice) from.last.lastRun = from.run;

    const fading = fadingAfter(to.waitedMs);
    observe(this.all, true, fading);
    observe(this.repeats, turn === TURN.repeat, fading);
    observe(this.returns, turn === TURN.back, fading);
    observe(this.novelties, turn === TURN.new, fading);
    for (const other of this.choiceList.choices) observe(other.frequency, other === choice, fading);

    choice.noteTiming(logTime(to.at - choice.lastAt), logTime(to.waitedMs));
    choice.noteTurn();
    if (amount && amount > 0 && Number.isFinite(amount)) choice.noteAmount(amount);
    if (turn === TURN.new) choice.since = this.decisions;
    choice.count += 1;
    choice.repeats += Number(turn === TURN.repeat);
    choice.bursts += Number(choice.lastBurst !== to.burst);
    choice.longestRun = Math.max(choice.longestRun, to.run);
    choice.lastSeq = seq;

    const pace = 1 / Math.min(++this.decisions, 25);
    this.waits.forEach((share, each) => {
      this.waits[each] = share + pace * (Number(each === branch) - share);
    });
  }
}
