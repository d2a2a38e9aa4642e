export * from './bus.ts';
export * from './codec.ts';
export type { Handler } from './consumer.ts';
export { LEASES } from './nats/lease.ts';
export * from './numbered.ts';
export * from './set-aside.ts';
export * from './topic.ts';
export * from './transport.ts';
