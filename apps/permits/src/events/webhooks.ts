import { type PermitEvent, sha256 } from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';
import { Counter } from 'prom-client';
import { Webhook } from 'standardwebhooks';
import type { Needs } from '../parts.ts';
import { webhookCursors } from '../streams.ts';
import { deliver } from './deliver.ts';

const GONE = 'A webhook answered 410 Gone, so it gets no more events. To start again, change its URL.';

/** Sends every permit event to each of the operator's destinations, in order. One that is down holds up only itself. */
export async function startWebhooks(needs: Needs<'bus' | 'log' | 'metrics' | 'settings'>): Promise<void> {
  const { bus, settings, metrics } = needs;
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
    const log = needs.log.child({ webhook: new URL(url).host });
    const onFailure = (message: string): void => {
      attempts.inc({ outcome: 'failed' });
      log.warn(`A webhook will be tried again. ${message}`);
    };
    if (!(await bus.get(webhookCursors, key))) {
      await bus.put(webhookCursors, key, { position: await bus.lastPosition(permitEvents) });
    }
    bus.whileLeased(`webhook-${key}`, async (lease) => {
      const cursor = await bus.get(webhookCursors, key);
      if (cursor?.gone) return log.error(GONE);
      for await (const { position, value } of bus.read(permitEvents, {
        after: cursor?.position,
        followUntil: lease,
      })) {
        const outcome = await deliver({
          url,
          request: () => signed(signer, value),
          goneAt: [410],
          retries: Number.POSITIVE_INFINITY,
          maxTimeout: 5 * 60_000,
          signal: lease,
          onFailure,
        });
        attempts.inc({ outcome });
        await bus.put(webhookCursors, key, { position, gone: outcome === 'gone' });
        if (outcome === 'gone') return log.error(GONE);
      }
    });
  }
}

function signed(signer: Webhook, event: PermitEvent): Pick<RequestInit, 'headers' | 'body'> {
  const body = JSON.stringify(event);
  const id = event.id.replace('.', '_');
  const now = new Date();
  const headers = {
    'content-type': 'application/cloudevents+json',
    'webhook-id': id,
    'webhook-timestamp': `${Math.floor(now.getTime() / 1000)}`,
    'webhook-signature': signer.sign(id, now, body),
  };
  return { headers, body };
}
