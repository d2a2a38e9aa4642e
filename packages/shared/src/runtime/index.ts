// What a short-lived command needs, without loading the server and the bus.

export * from './address-file.ts';
export * from './env-file.ts';
export * from './file-errors.ts';
export * from './keyring.ts';
export * from './loopback.ts';
export * from './process-settings.ts';
export * from './replace-file.ts';
export * from './settings.ts';
export * from './text-file.ts';
