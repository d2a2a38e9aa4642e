export * from './connect.ts';
export * from './stream-snapshots.ts';
