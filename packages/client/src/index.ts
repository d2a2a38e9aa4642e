export type { ChoreOptions, ChoreReport, DoneStep, LeftStep } from './do-chores.ts';
export * from './errors.ts';
export * from './grant.ts';
export * from './guard.ts';
export { RequestError, UnreachableError } from './http/send.ts';
export * from './shadowright.ts';
export type * from './types.ts';
