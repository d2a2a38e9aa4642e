import { messageOf, type PermitEvent, sha256 } from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';
import pRetry from 'p-retry';
import { Counter } from 'prom-client';
import { Webhook } from 'standardwebhooks';
import type { Needs } from '../parts.ts';
import { webhookCursors } from '../streams.ts';

const TIMEOUT_MS = 15_000;
const RETRIES = {
  retries: Number.POSITIVE_INFINITY,
  minTimeout: 250,
  maxTimeout: 5 * 60_000,
  randomize: true,
};

/** Sends every permit event to each of the operator's destinations, in order. One that is down holds up only itself. */
export async function startWebhooks({
  bus,
  settings,
  log,
  metrics,
}: Needs<'bus' | 'settings' | 'log' | 'metrics'>): Promise<void> {
  const { WEBHOOK_URLS: urls, WEBHOOK_SECRET: secret } = settings;
  if (!secret) return;
  const signer = new Webhook(secret);
  const attempts = new Counter({
    name: 'shadowright_webhook_attempts_total',
    help: 'Webhook deliveries tried, by outcome.',
    labelNames: ['outcome'],
    registers: [metrics],
  });

  for (const url of urls) {
    const key = sha256(url);
    // A URL can hold a secret, so logs name only its host.
    const onFailedAttempt = ({ error }: { error: Error }): void => {
      attempts.inc({ outcome: 'failed' });
      log.warn({ webhook: new URL(url).host }, messageOf(error));
    };
    if (!(await bus.get(webhookCursors, key))) {
      await bus.put(webhookCursors, key, { position: await bus.lastPosition(permitEvents) });
    }
    bus.whileLeased(`webhook-${key}`, async (lease) => {
      const after = (await bus.get(webhookCursors, key))?.position;
      for await (const { position, value } of bus.read(permitEvents, { after, followUntil: lease })) {
        await pRetry(() => deliver(url, signer, value, lease), {
          ...RETRIES,
          signal: lease,
          onFailedAttempt,
        });
        attempts.inc({ outcome: 'delivered' });
        await bus.put(webhookCursors, key, { position });
      }
    });
  }
}

async function deliver(url: string, signer: Webhook, event: PermitEvent, lease: AbortSignal): Promise<void> {
  const body = JSON.stringify(event);
  const id = event.id.replace('.', '_');
  const now = new Date();
  const response = await fetch(url, {
    method: 'POST',
    body,
    redirect: 'manual',
    signal: AbortSignal.any([lease, AbortSignal.timeout(TIMEOUT_MS)]),
    headers: {
      'content-type': 'application/cloudevents+json',
      'webhook-id': id,
      'webhook-timestamp': `${Math.floor(now.getTime() / 1000)}`,
      'webhook-signature': signer.sign(id, now, body),
    },
  }).catch(() => {
    throw new Error('The webhook could not be reached.');
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The webhook answered with status ${response.status}.`);
}
