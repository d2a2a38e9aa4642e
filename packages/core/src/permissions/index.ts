export * from './by-hand-over.ts';
export * from './by-licence.ts';
export type { Permission } from './permission.ts';
