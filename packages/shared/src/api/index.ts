export * from './restore.ts';
export * from './scout.ts';
export * from './status.ts';
export * from './views.ts';
export * from './wallets.ts';
