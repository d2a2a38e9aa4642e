export { EmbeddedTransport } from '@shadowright/bus/embedded';
export * from './free-port.ts';
export * from './nats-server.ts';
export * from './services.ts';
export * from './simulated-clock.ts';
