export { copyDatabase, lockDatabase } from './database.ts';
export * from './transport.ts';
