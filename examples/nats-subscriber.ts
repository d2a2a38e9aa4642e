// Prints licences won and revoked, straight from NATS. It needs no right to publish.
// A plain subscription hears only what happens while it is connected; `subscribe` and webhooks also catch up.
import { connect } from '@nats-io/transport-node';
import type { PermitEvent } from '@shadowright/client';

const { NATS_URL = 'nats://127.0.0.1:4222', NATS_USER, NATS_PASSWORD } = process.env;
const connection = await connect({ servers: NATS_URL, user: NATS_USER, pass: NATS_PASSWORD });
const subscription = connection.subscribe('shadowright.*.permit.>');
await connection.flush();
console.log('Listening for permit events.');

for await (const message of subscription) {
  const { type, data } = message.json<PermitEvent>();
  if (type === 'shadowright.permit.licensed')
    console.log(`${data.wallet} earned its ${data.category} licence`);
  if (type === 'shadowright.permit.revoked') console.log(`${data.wallet} lost its ${data.category} licence`);
}
