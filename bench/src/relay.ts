// The baseline: one process of a bare JetStream relay, with a service's hops and message sizes and none of its work.
import { AckPolicy, type JsMsg, jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';

interface Hop {
  from: string;
  /** The kind, the number and the body of the message that it passes on, if any. */
  next(seq: number): [string, number, string] | undefined;
}

const [name = '', revokesAt] = process.argv.slice(2);
const LESSON = 'x'.repeat(3300);
const SEAL = 'x'.repeat(1800);
const REVOKED = JSON.stringify({ type: 'shadowright.permit.revoked' }).padEnd(480);

const HOPS: Record<string, Hop[]> = {
  judge: [
    { from: 'decision', next: (seq) => ['lesson', seq, LESSON] },
    { from: 'seal', next: () => undefined },
  ],
  predictor: [{ from: 'lesson', next: (seq) => ['seal', seq + 1, SEAL] }],
  permits: [
    { from: 'lesson', next: (seq) => (`${seq}` === revokesAt ? ['ledger', seq, REVOKED] : undefined) },
  ],
};

const connection = await connect({ servers: process.env.NATS_URL, noAsyncTraces: true });
const client = jetstream(connection);
const manager = await jetstreamManager(connection);

async function pass(hop: Hop, message: JsMsg): Promise<void> {
  const [wallet, seq] = message.subject.split('.').slice(3);
  const next = hop.next(Number(seq));
  if (next) await client.publish(`shadowright.sandbox.${next[0]}.${wallet}.${next[1]}`, next[2]);
  message.ack();
}

for (const hop of HOPS[name] ?? []) {
  const stream = `shadowright-sandbox-${hop.from}`;
  await manager.consumers.add(stream, { durable_name: name, ack_policy: AckPolicy.Explicit });
  const consumer = await client.consumers.get(stream, name);
  await consumer.consume({ max_messages: 256, callback: (message) => void pass(hop, message) });
}
console.log('{}');
