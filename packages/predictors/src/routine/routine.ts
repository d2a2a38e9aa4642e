import { type Experience, NO_PREDICTION, type Prediction, type Predictor } from '@shadowright/core';
import { toPrediction } from '../to-prediction.ts';
import type { Choice } from './choice.ts';
import { stateConfidences } from './confidence.ts';
import { inputsFor } from './inputs.ts';
import { Network } from './network.ts';
import { Profile } from './profile.ts';
import { reasonsFor } from './reasons.ts';
import type { Situation } from './situation.ts';
import { isBreak, WAITS } from './waits.ts';
import fitted from './weights.json' with { type: 'json' };
import { unpackWeights, type WeightsFile } from './weights-file.ts';

/** Recalls precedents by several cues, and lets a small network, fitted across wallets, turn them into chances. */
export const routineV1 = routinePredictor(fitted);

export function routinePredictor(weights: WeightsFile): Predictor {
  const network = new Network(unpackWeights(weights));
  const id = { name: 'routine-v1', version: weights.version };
  // How another predictor's calls turned out says nothing about how bold these weights are.
  const isOwn = ({ predictor = id }: Experience): boolean =>
    predictor.name === id.name && predictor.version === id.version;
  return {
    ...id,
    newLearner() {
      const profile = new Profile();
      return {
        learn: (experience) => profile.learn(isOwn(experience) ? experience : { ...experience, call: null }),
        predict: () => predict(profile, network),
      };
    },
  };
}

function predict(profile: Profile, network: Network): Prediction {
  const { situation, restart, precedents } = profile;
  if (!situation) return NO_PREDICTION;
  const goingOn = predictFrom(situation, profile, network);
  if (!restart) return goingOn;
  precedents.moveTo(restart);
  const afresh = predictFrom(restart, profile, network);
  precedents.moveTo(situation);
  return spliceAtBreak(goingOn, afresh);
}

function predictFrom(situation: Situation, profile: Profile, network: Network): Prediction {
  const inputs = inputsFor(profile, situation);
  const actions = inputs.choices.map(({ action }) => action);
  const branchChances = network.chances(inputs).map((chances, branch) => {
    stateConfidences(chances, inputs.choices);
    return { withinMs: WAITS[branch]?.withinMs ?? null, chances };
  });
  return toPrediction(actions, branchChances, (index) =>
    reasonsFor(inputs.choices[index] as Choice, profile.precedents.recalled),
  );
}

/** One prediction's branches up to a break, and another's after it. */
function spliceAtBreak(early: Prediction, late: Prediction): Prediction {
  const none = ({ candidates }: Prediction): number[] => candidates.map(() => 0);
  const before = early.branches.map((branch) => ({
    ...branch,
    confidences: [...branch.confidences, ...none(late)],
  }));
  const after = late.branches.map(({ withinMs, pick, confidences }) => {
    return { withinMs, pick: early.candidates.length + pick, confidences: [...none(early), ...confidences] };
  });
  return {
    candidates: [...early.candidates, ...late.candidates],
    branches: before.map((branch, index) => (isBreak(index) ? (after[index] ?? branch) : branch)),
  };
}
