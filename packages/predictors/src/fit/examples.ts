import { sameAction } from '@shadowright/core';
import { inputsFor } from '../routine/inputs.ts';
import type { Inputs } from '../routine/network.ts';
import { Profile } from '../routine/profile.ts';
import { branchOf } from '../routine/waits.ts';
import type { MadeUpStep } from './made-up-wallet.ts';

/** One decision as the network saw it beforehand, at the wait that came true. */
export interface Example extends Inputs {
  /** Which candidate the owner chose. One past the last means something else. */
  answer: number;
  weight: number;
}

export function examplesOf(steps: readonly MadeUpStep[], weight: number): Example[] {
  const profile = new Profile();
  const examples: Example[] = [];
  steps.forEach(({ at, action, amount, received, byAgent = false }, index) => {
    const { situation } = profile;
    if (situation) {
      const { choices, wallet, cues, candidates, waits } = inputsFor(profile, situation);
      const branch = branchOf(at - situation.at);
      const chosen = choices.findIndex((choice) => sameAction(choice.action, action));
      const answer = chosen < 0 ? choices.length : chosen;
      examples.push({ wallet, cues, candidates, waits: waits.slice(branch, branch + 1), answer, weight });
    }
    profile.learn({ seq: index + 1, at, action, amount, received, byAgent, call: null, hit: false });
  });
  return examples;
}
