import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

/** A destination on loopback that keeps the events whose signature verifies. */
export async function startWebhook(secret = `whsec_${randomBytes(32).toString('base64')}`) {
  const events = [];
  const calledAt = [];
  let failures = 0;
  let failure = [];
  const server = createServer(async (request, response) => {
    const event = new Webhook(secret).verify(await text(request), request.headers);
    calledAt.push(Date.now());
    if (failures-- > 0) response.writeHead(...failure);
    else events.push(event);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return {
    events,
    calledAt,
    env: { WEBHOOK_URLS: `http://127.0.0.1:${server.address().port}/hook`, WEBHOOK_SECRET: secret },
    failNext(count, status = 503, headers = {}) {
      failure = [status, headers];
      failures = count;
    },
  };
}
