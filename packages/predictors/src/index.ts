export { BUILT_IN_PREDICTORS, choosePredictor } from './choose.ts';
export * from './chore-windows.ts';
export { callLines, replay } from './replay.ts';
export { type Acts, type Count, type Score, Scorecard } from './scorecard.ts';
export { readSequence, type Sequence, type Step } from './sequence.ts';
