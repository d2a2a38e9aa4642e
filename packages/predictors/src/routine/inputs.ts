import type { Choice } from './choice.ts';
import { choiceFeatures, walletFeatures } from './features.ts';
import { SPAN, shareOf } from './frequency.ts';
import { type Inputs, PAIR_WIDTH } from './network.ts';
import { FADE, type Precedent, RECALLS } from './precedents.ts';
import type { Profile } from './profile.ts';
import { shortlist } from './shortlist.ts';
import { CUE, type Situation, TURN } from './situation.ts';
import { likeness, logTime, WAITS } from './waits.ts';

/** A vote that no precedent casts, so that one precedent in agreement is weaker than many. */
const DOUBT = 0.6;

const NO_VOTES = zeros(2 * RECALLS);
const NO_CUES = zeros(4 * RECALLS);

/** The candidates for the next decision, and the numbers that describe them to the network. */
export interface ChoiceInputs extends Inputs {
  choices: Choice[];
}

export function inputsFor(profile: Profile, situation: Situation): ChoiceInputs {
  const choices = shortlist(profile, situation);
  const inputs: ChoiceInputs = {
    choices,
    wallet: walletFeatures(profile, situation),
    cues: NO_CUES.slice(),
    candidates: choices.map((choice) => ({
      record: choiceFeatures(choice, profile, situation),
      votes: NO_VOTES.slice(),
    })),
    waits: waitsOf(choices, profile, situation),
  };
  const { recalled, reliability } = profile.precedents;
  for (let cue = 0; cue < RECALLS; cue++) countVotes(inputs, cue, recalled[cue] ?? [], reliability[cue] ?? 0);
  return inputs;
}

/** Each candidate gets its share of a cue's precedents; the newest one's also gets the length of its streak. */
function countVotes(
  { choices, candidates, cues }: ChoiceInputs,
  cue: number,
  precedents: Precedent[],
  reliability: number,
): void {
  if (precedents.length === 0) return;
  const newest = precedents[0]?.choice;
  let total = DOUBT;
  for (let index = 0, weight = 1; index < precedents.length; index++, weight *= FADE) total += weight;
  let repeats = 0;
  let novelties = 0;
  let streak = 0;
  for (let index = 0, share = 1 / total; index < precedents.length; index++, share *= FADE) {
    const { choice, turn } = precedents[index] as Precedent;
    if (turn === TURN.repeat) repeats += share;
    if (turn === TURN.new) novelties += share;
    if (choice === newest && streak === index) streak += 1;
    const place = placeOf(choice, choices);
    const votes = place < 0 ? undefined : candidates[place]?.votes;
    if (!votes) continue;
    votes[2 * cue] = (votes[2 * cue] ?? 0) + share;
    if (choice === newest) votes[2 * cue + 1] = reliability * Math.sqrt(streak);
  }
  cues[4 * cue] = 1 - DOUBT / total;
  cues[4 * cue + 1] = repeats;
  cues[4 * cue + 2] = novelties;
  cues[4 * cue + 3] = reliability;
}

/** What each length of wait would say: about the wallet, and in `pairs` about each candidate. */
function waitsOf(choices: readonly Choice[], profile: Profile, situation: Situation): Inputs['waits'] {
  const { all, repeats, novelties, precedents } = profile;
  const followers = precedents.recalled[CUE.lastAction] ?? [];
  const places = followers.map(({ choice }) => placeOf(choice, choices));
  const ages = choices.map(({ lastAt }) => logTime(situation.at - lastAt));
  const lastWait = logTime(situation.waitedMs);
  const noPairs = NO_CUES.slice(0, PAIR_WIDTH * choices.length);
  return WAITS.map(({ typical }, branch) => {
    const span = SPAN.byWait + branch;
    const pairs = noPairs.slice();
    let total = DOUBT / 2;
    for (let index = 0, weight = 1; index < followers.length; index++, weight *= FADE) {
      const vote = weight * likeness(branch, followers[index]?.branch ?? 0);
      const at = PAIR_WIDTH * (places[index] ?? 0);
      if (at >= 0) pairs[at] = (pairs[at] ?? 0) + vote;
      total += vote;
    }
    for (let place = 0, at = 0; place < choices.length; place++, at += PAIR_WIDTH) {
      const { frequency, count, gap, lead } = choices[place] as Choice;
      // Its share of what followed the last action after such a wait, and of all that came after one.
      pairs[at] = (pairs[at] ?? 0) / total;
      pairs[at + 1] = shareOf(frequency, all, span);
      // How early it would be, and how unlike the wait that usually comes before it.
      pairs[at + 2] = count > 1 ? 3 * (gap - Math.max(ages[place] ?? 0, typical)) : 0;
      pairs[at + 3] = 3 * Math.abs(typical - lead);
    }
    const features = [
      (all[span] ?? 0) / 5,
      DOUBT / 2 / total,
      shareOf(repeats, all, span),
      shareOf(novelties, all, span),
      Math.sqrt(profile.waits[branch] ?? 0),
      2 * Math.abs(typical - lastWait),
    ];
    return { branch, features, pairs };
  });
}

function placeOf(choice: Choice | undefined, choices: readonly Choice[]): number {
  for (let place = 0; place < choices.length; place++) if (choices[place] === choice) return place;
  return -1;
}

/** Stored as floating point from the start, so that the first fraction does not make the engine copy it. */
function zeros(length: number): number[] {
  return Array.from({ length }, () => 0.5).fill(0);
}
