export { rulesFor } from './evidence.ts';
export { type FoundChore, findChores } from './find.ts';
export * from './forecast.ts';
export { scheduleOf } from './rhythm.ts';
export * from './schedule.ts';
export * from './sealed.ts';
export type { Series } from './series.ts';
export * from './tally.ts';
export * from './time-zone.ts';
