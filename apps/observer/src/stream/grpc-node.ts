import { credentials } from '@grpc/grpc-js';
import { type GrpcTypes, SuiGrpcClient } from '@mysten/sui/grpc';
import { GrpcTransport } from '@protobuf-ts/grpc-transport';
import type { CheckpointSummary } from '../source/source.ts';
import type { StreamEndpoint } from './endpoint.ts';

const SENDERS = 'transactions.transaction.sender';
/** Several times the bytes of the senders alone. */
const OBJECTS = 'transactions.effects.changed_objects.object_id';
/** gRPC's own limit is 4 MB, which a full checkpoint can pass. */
const MAX_MESSAGE_BYTES = 32_000_000;

/** One connection to a Sui node's gRPC, which `signal` closes. */
export class GrpcNode {
  readonly #client: SuiGrpcClient;
  readonly #readMask: { paths: string[] };

  constructor({ host, isSecure, key }: StreamEndpoint, withObjects: boolean, signal: AbortSignal) {
    const transport = new GrpcTransport({
      host,
      channelCredentials: isSecure ? credentials.createSsl() : credentials.createInsecure(),
      clientOptions: {
        'grpc.max_receive_message_length': MAX_MESSAGE_BYTES,
        // A connection that has stalled must not be handed to the next attempt.
        'grpc.use_local_subchannel_pool': 1,
        // As with the gateway's requests, the proxy variables play no part.
        'grpc.enable_http_proxy': 0,
      },
      meta: key ? { 'x-api-key': key } : {},
      abort: signal,
    });
    signal.addEventListener('abort', () => transport.close());
    this.#client = new SuiGrpcClient({ network: 'unknown', transport });
    this.#readMask = { paths: withObjects ? [SENDERS, OBJECTS] : [SENDERS] };
  }

  async chainIdentifier(): Promise<string> {
    return (await this.#client.ledgerService.getServiceInfo({}).response).chainId ?? '';
  }

  /** From the node's latest checkpoint on. It has no filter, so the node never learns which wallets are watched. */
  async *subscribe(): AsyncGenerator<CheckpointSummary> {
    const { responses } = this.#client.subscriptionService.subscribeCheckpoints({ readMask: this.#readMask });
    for await (const { cursor, checkpoint } of responses) {
      if (cursor !== undefined && checkpoint) yield summarize(Number(cursor), checkpoint);
    }
  }

  async checkpoint(number: number): Promise<CheckpointSummary> {
    const { checkpoint } = await this.#client.ledgerService.getCheckpoint({
      checkpointId: { oneofKind: 'sequenceNumber', sequenceNumber: BigInt(number) },
      readMask: this.#readMask,
    }).response;
    if (!checkpoint) throw new Error(`The node does not have checkpoint ${number}.`);
    return summarize(number, checkpoint);
  }
}

function summarize(checkpoint: number, { transactions }: GrpcTypes.Checkpoint): CheckpointSummary {
  return {
    checkpoint,
    senders: transactions.flatMap(({ transaction }) => transaction?.sender ?? []),
    objects: transactions.flatMap(
      ({ effects }) => effects?.changedObjects.flatMap(({ objectId }) => objectId ?? []) ?? [],
    ),
  };
}
