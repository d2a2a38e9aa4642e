import { addBulkWallets, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import { startWatching } from '@shadowright/shared';
import { onTestFinished } from 'vitest';
import { undisturbedOutcome } from './outcome.ts';
import { startCli } from './processes.ts';

export const SERVICES = ['observer', 'predictor', 'judge', 'permits', 'scout'];

export async function chainWith(size) {
  const gateway = await startGateway({ limits: NO_PLAN_LIMITS });
  onTestFinished(() => gateway.stop());
  const wallets = addBulkWallets(gateway.chain, size);
  return { gateway, wallets, expected: await undisturbedOutcome(gateway.env, wallets, size.decisions) };
}

/** Called once all else is up, so that the backfill cannot be over before the faults begin. */
export const watchAll = (bus, wallets) =>
  Promise.all(wallets.map(({ address }) => startWatching(bus, address, Date.now())));

/**
 * Each service as a process of its own, which `restart` kills with SIGKILL. One that loses NATS while it starts gives
 * up, and is started again, as by compose. One that ends later on stays down, and so fails the test.
 */
export function startServices(env, permitsPort = 0) {
  const processes = new Map();
  const start = async (name) => {
    const child = startCli(['serve', name, '--port', `${name === 'permits' ? permitsPort : 0}`], env);
    processes.set(name, child);
    await child.ready().catch(() => processes.get(name) === child && start(name));
  };
  const kill = (name) => {
    const child = processes.get(name);
    processes.delete(name);
    return child?.end();
  };
  const ready = Promise.all(SERVICES.map(start));
  onTestFinished(() => Promise.all(SERVICES.map(kill)));
  return {
    ready,
    async restart(name) {
      await kill(name);
      void start(name);
    },
  };
}
