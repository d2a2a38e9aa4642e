export * from './action-record.ts';
export * from './history.ts';
export * from './recipients.ts';
export * from './spending.ts';
export * from './state.ts';
