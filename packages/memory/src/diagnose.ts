import { describeDuration, messageOf, plainText } from '@shadowright/core';
import { type Environment, systemClock } from '@shadowright/shared';
import { z } from 'zod';
import { openRelayer, RelayerClient } from './relayer/client.ts';
import { walrusSettingsOf } from './settings.ts';

const TIMEOUT_MS = 15_000;
const healthSchema = z.object({ apiVersion: z.string(), writes: z.string().default('ok') });

export interface Diagnosis {
  ok: boolean;
  title: string;
  detail: string;
}

/** Checks the settings, the relayer, the credentials and the clock, up to the first that cannot be checked. */
export async function diagnoseWalrus(env: Environment): Promise<Diagnosis[]> {
  const found: Diagnosis[] = [];
  let title = 'Walrus Memory';
  try {
    const settings = walrusSettingsOf(env);
    if (!settings) {
      const detail =
        'Not configured, so memories stay on the bus. Set MEMWAL_PRIVATE_KEY and MEMWAL_ACCOUNT_ID to use it.';
      return [{ ok: true, title, detail }];
    }
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const relayer = openRelayer(settings, systemClock);
    const { apiVersion, writes } = await relayer.connection.get('/health', healthSchema, signal);
    const speaksOurs = apiVersion.startsWith('1.');
    const detail = `${new URL(settings.serverUrl).origin} has API ${apiVersion}${speaksOurs ? '' : ', and this release speaks 1.x'}. Writes are ${writes}.`;
    found.push({ ok: speaksOurs && writes === 'ok', title, detail: plainText(detail) });

    title = 'Walrus Memory credentials';
    const owner = plainText(await new RelayerClient(relayer, 'load', signal).owner());
    found.push({
      ok: true,
      title,
      detail: `The account belongs to ${owner}. Memories are stamped with the key ${settings.signingKey.publicKey}.`,
    });
    if (relayer.connection.skewMs !== 0) {
      const skew = describeDuration(Math.abs(relayer.connection.skewMs));
      found.push({
        ok: false,
        title: 'Clock',
        detail: `This machine's clock is ${skew} off the relayer's. Set it right.`,
      });
    }
  } catch (error) {
    found.push({ ok: false, title, detail: messageOf(error) });
  }
  return found;
}
