export * from '../packed-history.ts';
export * from './licence-file.ts';
export * from './licence-json.ts';
export * from './verify-licence.ts';
