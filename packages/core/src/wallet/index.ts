export * from './action-record.ts';
export * from './agent-work.ts';
export * from './history.ts';
export * from './recipients.ts';
export * from './size.ts';
export * from './spending.ts';
export * from './stakes.ts';
export * from './state.ts';
