// How the client, the commands and the board talk to an instance. It needs only what browsers have.
export * from './event-stream.ts';
export * from './send.ts';
