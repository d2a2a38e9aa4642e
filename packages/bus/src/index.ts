export * from './bus.ts';
export * from './codec.ts';
export { LEASES } from './lease.ts';
export * from './numbered.ts';
export * from './set-aside.ts';
export * from './topic.ts';
export * from './transport.ts';
