export * from './connect.ts';
export type { NatsOptions } from './options.ts';
export * from './stream-snapshots.ts';
