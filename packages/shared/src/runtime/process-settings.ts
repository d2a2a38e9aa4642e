import { join, resolve } from 'node:path';
import type { NatsOptions } from '@shadowright/bus/nats';
import { networkSchema } from '@shadowright/core';
import { z } from 'zod';
import { type Environment, readSettings } from './settings.ts';
import { readTextFile } from './text-file.ts';

export const DEFAULT_PORT = 8787;

const schema = z.object({
  SUI_NETWORK: networkSchema.default('mainnet'),
  NATS_URL: z.string().optional(),
  NATS_USER: z.string().optional(),
  NATS_PASSWORD_FILE: z.string().optional(),
  NATS_REPLICAS: z.coerce.number().int().min(1).max(5).default(1),
  DATA_DIR: z.string().default('.shadowright'),
  KEYS_DIR: z.string().optional(),
  HOST: z.string().default('127.0.0.1'),
  PORT: z.coerce.number().int().min(0).max(65_535).default(DEFAULT_PORT),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

export type ProcessSettings = z.infer<typeof schema> & {
  KEYS_DIR: string;
  networkDir: string;
  databaseFile: string;
};

/** The settings that every service shares. */
export function readProcessSettings(env: Environment): ProcessSettings {
  const settings = readSettings(schema, env);
  return {
    ...settings,
    KEYS_DIR: resolve(settings.KEYS_DIR ?? join(settings.DATA_DIR, 'keys')),
    networkDir: resolve(settings.DATA_DIR, settings.SUI_NETWORK),
    databaseFile: resolve(settings.DATA_DIR, settings.SUI_NETWORK, 'bus.sqlite'),
  };
}

/** Undefined if the bus is the embedded one. */
export function natsOptionsOf(settings: ProcessSettings): NatsOptions | undefined {
  const { NATS_URL: url, NATS_USER: user, NATS_PASSWORD_FILE: passwordFile } = settings;
  if (!url) return undefined;
  const password = passwordFile && readTextFile(passwordFile).trim();
  return { url, user, password, network: settings.SUI_NETWORK, replicas: settings.NATS_REPLICAS };
}
