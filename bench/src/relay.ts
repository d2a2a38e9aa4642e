// The baseline: one stage of a bare JetStream relay, with the services' hops and message sizes and none of their work.
import { AckPolicy, type JsMsg, jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';

const STAGES = {
  judge: { from: 'decision', to: 'lesson', step: 0, body: 'x'.repeat(3300) },
  predictor: { from: 'lesson', to: 'seal', step: 1, body: 'x'.repeat(1600) },
  permits: {
    from: 'lesson',
    to: 'ledger',
    step: 0,
    body: JSON.stringify({ type: 'shadowright.permit.revoked' }).padEnd(480),
  },
};

const [name, revokesAt] = process.argv.slice(2) as [keyof typeof STAGES, string];
const { from, to, step, body } = STAGES[name];
const connection = await connect({ servers: process.env.NATS_URL, noAsyncTraces: true });
const client = jetstream(connection);
const stream = `shadowright-sandbox-${from}`;
await (await jetstreamManager(connection)).consumers.add(stream, {
  durable_name: name,
  ack_policy: AckPolicy.Explicit,
});

async function pass(message: JsMsg): Promise<void> {
  const [wallet, seq] = message.subject.split('.').slice(3);
  if (name !== 'permits' || seq === revokesAt) {
    await client.publish(`shadowright.sandbox.${to}.${wallet}.${Number(seq) + step}`, body);
  }
  message.ack();
}

const consumer = await client.consumers.get(stream, name);
await consumer.consume({ max_messages: 256, callback: (message) => void pass(message) });
console.log('{}');
