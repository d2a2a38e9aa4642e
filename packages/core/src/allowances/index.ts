export * from './allowance.ts';
