import { messageOf, networkOf } from '@shadowright/core';
import type { Endpoint } from '../../gateway/endpoint.ts';
import { quote } from '../../gateway/http.ts';
import type { Settings } from '../../settings.ts';
import type { StreamEndpoint } from '../../stream/endpoint.ts';
import type { Outcome } from './trials.ts';

/** Every real checkpoint has a sender, if only the system. */
const CHECKPOINTS = 4;
const ADVICE = 'Set SUI_GRPC_URL to another node, or to off. Until then wallets are polled.';

export async function tryStream(
  stream: StreamEndpoint,
  { network }: Endpoint,
  settings: Settings,
): Promise<Outcome> {
  const { GrpcNode } = await import('../../stream/grpc-node.ts');
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), settings.STREAM_STALL_MS);
  const failed = (why: string): Outcome => ({ ok: false, detail: `${stream.host} ${why}. ${ADVICE}` });
  try {
    const node = new GrpcNode(stream, true, done.signal);
    if (networkOf(await node.chainIdentifier()) !== network) return failed(`does not serve ${network}`);
    let [heard, senders] = [0, 0];
    for await (const summary of node.subscribe()) {
      senders += summary.senders.length;
      if (++heard < CHECKPOINTS) continue;
      if (senders === 0) return failed('streams checkpoints without their senders');
      return { ok: true, detail: `${stream.host} streamed ${heard} checkpoints, with ${senders} senders.` };
    }
    return failed('ended the stream');
  } catch (error) {
    return failed(done.signal.aborted ? 'stalled' : `failed (${quote(stream, messageOf(error))})`);
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}
