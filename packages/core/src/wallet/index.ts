export * from './habit.ts';
export * from './history.ts';
export * from './recipients.ts';
export * from './state.ts';
