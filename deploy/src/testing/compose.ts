import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inRoot } from '../root.ts';
import { runProgram } from './programs.ts';

export interface ComposeService {
  image: string;
  entrypoint?: string[] | null;
  command?: string[] | null;
  working_dir?: string;
  environment?: Record<string, string | null>;
  depends_on?: Record<string, { condition: string }>;
  healthcheck?: { test: string[] };
  volumes?: { type: 'bind' | 'volume'; source?: string; target: string; read_only?: boolean }[];
  ports?: { host_ip?: string; published: string }[];
  scale?: number;
}
export type ComposeServices = Record<string, ComposeService>;

/** The services as compose itself resolves them, given this text as `.env` and these further files. */
export function resolveCompose(dotEnv = '', ...overrides: string[]): ComposeServices {
  const folder = mkdtempSync(join(tmpdir(), 'shadowright-compose-'));
  try {
    const envFile = join(folder, '.env');
    writeFileSync(envFile, dotEnv);
    const files = ['compose.yaml', ...overrides].flatMap((file) => ['--file', inRoot(file)]);
    const args = ['--env-file', envFile, ...files, '--profile', '*', 'config', '--format', 'json'];
    const { PATH, HOME } = process.env;
    return JSON.parse(runProgram('compose', args, { env: { PATH, HOME } })).services;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
