export * from './decide.ts';
export * from './details.ts';
export * from './draft.ts';
export * from './event.ts';
export * from './events.ts';
export * from './grant.ts';
export * from './lapse.ts';
export * from './ledger.ts';
