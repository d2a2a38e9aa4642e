export * from './answering.ts';
export * from './asking.ts';
export * from './request.ts';
