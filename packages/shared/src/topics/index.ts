export * from './allowances.ts';
export * from './loop.ts';
export * from './observer.ts';
export * from './permits.ts';
export * from './scout.ts';
export * from './walrus.ts';
