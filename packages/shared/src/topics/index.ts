export * from './allowances.ts';
export * from './grants.ts';
export * from './loop.ts';
export * from './observer.ts';
export * from './permits.ts';
export * from './refusals.ts';
export * from './scout.ts';
export * from './walrus.ts';
