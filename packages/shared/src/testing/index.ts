export { EmbeddedTransport } from '@shadowright/bus/embedded';
export * from '../runtime/simulated-clock.ts';
export * from './free-port.ts';
export * from './nats-server.ts';
export * from './services.ts';
