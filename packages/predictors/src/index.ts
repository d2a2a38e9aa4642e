export { BUILT_IN_PREDICTORS, choosePredictor } from './choose.ts';
export * from './chore-windows.ts';
export { type Sequence, readSequence, type Step } from './sequence.ts';
export { callLines, replay } from './replay.ts';
export { type Acts, type Count, type Score, Scorecard } from './scorecard.ts';
