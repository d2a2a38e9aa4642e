export * from './allowance.ts';
export * from './gas.ts';
