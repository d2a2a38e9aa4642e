export * from './allowance.ts';
export * from './decide.ts';
export * from './gas.ts';
export * from './ledger.ts';
export * from './limits.ts';
export * from './rules.ts';
export * from './standing.ts';
