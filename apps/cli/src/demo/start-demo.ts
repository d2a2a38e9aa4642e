import { join } from 'node:path';
import { messageOf, plainText } from '@shadowright/core';
import { BUSY_PERSON, startSandbox, syntheticKeypair } from '@shadowright/sandbox';
import { type Environment, readProcessSettings } from '@shadowright/shared';
import { runDemoAgent } from './demo-agent.ts';

export interface Demo {
  env: Environment;
  /** The wallet whose chores are there to be handed over. */
  wallet: string;
  /** Starts the agent in the background, for the instance that has come up. */
  startAgent(url: string, token: string): { stop(): Promise<void> };
  stop(): Promise<void>;
}

export async function startDemo(env: Environment): Promise<Demo> {
  const dataDir = join(readProcessSettings(env).DATA_DIR, 'sandbox');
  const sandbox = await startSandbox({ dataDir });
  const wallet = syntheticKeypair(BUSY_PERSON).toSuiAddress();
  return {
    env: { ...sandbox.env, SCOUT_EVERY_DAYS: env.SCOUT_EVERY_DAYS ?? '1' },
    wallet,
    stop: sandbox.stop,
    startAgent(url, token) {
      const stopping = new AbortController();
      const { signal } = stopping;
      runDemoAgent({
        url,
        token,
        chain: sandbox.chain,
        wallet,
        folder: join(dataDir, 'agent'),
        signal,
      }).catch((error) => {
        if (!signal.aborted)
          process.stderr.write(`The demo's agent has stopped. ${plainText(messageOf(error))}\n`);
      });
      return { stop: async () => stopping.abort() };
    },
  };
}
