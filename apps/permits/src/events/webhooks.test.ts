import { Shadowright } from '@shadowright/client';
import { scratchFolder } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { calls, startPermits } from '../../../../tests/support/permits.ts';
import { startWebhook } from '../../../../tests/support/webhook.ts';

const entries = (events) => events.map(({ data }) => data.entry);

it('signs webhooks, retries in order, and catches up after a restart', async () => {
  const hook = await startWebhook();
  const env = { ...hook.env, DATA_DIR: scratchFolder() };
  const first = await startPermits({ env });
  hook.failNext(2);
  await first.teach(calls('✓✓✓✓✓✓✓✓'));
  await expect.poll(() => entries(hook.events)).toEqual([1, 2]);
  hook.failNext(1000);
  await first.teach(calls('✗✓✓✓'));
  await first.stop();
  hook.failNext(0);
  await startPermits({ env });
  await expect.poll(() => entries(hook.events)).toEqual([1, 2, 3, 4]);
});

it('calls a webhook again no sooner than its Retry-After, in seconds or as a date', async () => {
  const hooks = [await startWebhook(), await startWebhook()];
  const running = await Promise.all(hooks.map(({ env }) => startPermits({ env })));
  const date = new Date(Date.now() + 2000).toUTCString();
  hooks[0].failNext(1, 429, { 'retry-after': '1' });
  hooks[1].failNext(1, 503, { 'retry-after': date });
  for (const { teach } of running) await teach(calls('✓✓✓✓✓'));
  await expect.poll(() => hooks.map(({ events }) => events.length)).toEqual([1, 1]);
  expect(hooks[0].calledAt[1] - hooks[0].calledAt[0]).toBeGreaterThanOrEqual(1000);
  expect(hooks[1].calledAt[1]).toBeGreaterThanOrEqual(Date.parse(date));
});

it('stops calling a webhook that is gone, also after a restart, and goes on with the others', async () => {
  const gone = await startWebhook();
  const other = await startWebhook(gone.env.WEBHOOK_SECRET);
  const WEBHOOK_URLS = `${gone.env.WEBHOOK_URLS},${other.env.WEBHOOK_URLS}`;
  const env = { ...gone.env, WEBHOOK_URLS, DATA_DIR: scratchFolder() };
  gone.failNext(1, 410);
  const first = await startPermits({ env });
  await first.teach(calls('✓✓✓✓✓✓✓✓'));
  const attempts = async () =>
    await first.metrics.getSingleMetricAsString('shadowright_webhook_attempts_total');
  await expect.poll(attempts).toContain('outcome="gone"');
  await first.stop();
  await (await startPermits({ env })).teach(calls('✗✓✓✓'));
  await expect.poll(() => entries(other.events).at(-1)).toBe(4);
  expect(gone.calledAt).toHaveLength(1);
});

it('lets an event stream that was cut off go on without a gap', async () => {
  const DATA_DIR = scratchFolder();
  const first = await startPermits({ env: { DATA_DIR } });
  await first.teach(calls('✓✓✓✓✓✓✓✓'));
  const subscription = new Shadowright({ url: first.url, token: first.keys.secret('owner-token') }).subscribe(
    { after: 0 },
  );
  const next = async () => (await subscription.next()).value.event;
  expect(entries([await next(), await next()])).toEqual([1, 2]);
  await first.stop();
  const second = await startPermits({ env: { DATA_DIR, PORT: new URL(first.url).port } });
  await second.teach(calls('✗✓✓✓'));
  expect(entries([await next(), await next()])).toEqual([3, 4]);
  await subscription.return();
});

it('resumes an event stream from Last-Event-ID', async () => {
  const { url, keys, teach, board } = await startPermits();
  await teach(calls('✓✓✓✓✓✓✓✓'));
  await board();
  const ids = async (resume) => {
    const headers = { authorization: `Bearer ${keys.secret('owner-token')}`, ...resume };
    const text = await (await fetch(`${url}/v1/events?follow=false`, { headers })).text();
    return [...text.matchAll(/^id: (\d+)\ndata/gm)].map(([, id]) => id);
  };
  const [first, ...rest] = await ids();
  expect(rest).toHaveLength(1);
  expect(await ids({ 'last-event-id': first })).toEqual(rest);
});
