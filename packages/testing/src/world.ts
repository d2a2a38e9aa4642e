import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Transport } from '@shadowright/bus';
import { type Gateway, type GatewayOptions, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import {
  type Environment,
  OWNER_TOKEN,
  type Running,
  runServices,
  type Service,
  SimulatedClock,
} from '@shadowright/shared';

export interface WorldPlan {
  start: number;
  env: Environment;
  services: readonly Service[];
  transport?: Transport | undefined;
  gateway?: GatewayOptions | undefined;
}

export interface World {
  running: Running;
  clock: SimulatedClock;
  gateway: Gateway;
  /** What the services were started with. */
  settings: Environment & { DATA_DIR: string };
  token: string;
  stop(): Promise<void>;
}

/** Starts the sandbox's gateway and these services on one simulated clock. It ignores the process's variables. */
export async function assembleWorld({ start, env, services, transport, ...plan }: WorldPlan): Promise<World> {
  await using parts = new AsyncDisposableStack();
  const clock = new SimulatedClock({ start });
  const scratch = mkdtempSync(join(tmpdir(), 'shadowright-world-'));
  parts.defer(() => rmSync(scratch, { recursive: true, force: true }));
  const gateway = await startGateway({ clock, limits: NO_PLAN_LIMITS, ...plan.gateway });
  parts.defer(() => gateway.stop());

  const settings = {
    ...gateway.env,
    PORT: '0',
    ...env,
    DATA_DIR: env.DATA_DIR ?? scratch,
    LOG_LEVEL: env.LOG_LEVEL ?? 'silent',
  };
  const running = await runServices(services, { env: settings, clock, transport });
  parts.defer(() => running.stop());

  const token = running.keys.secret(OWNER_TOKEN);
  const started = parts.move();
  return { running, clock, gateway, settings, token, stop: () => started.disposeAsync() };
}
