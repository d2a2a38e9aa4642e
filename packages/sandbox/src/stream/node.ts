import { promisify } from 'node:util';
import {
  Server,
  ServerCredentials,
  type ServerUnaryCall,
  type ServerWritableStream,
  type ServiceDefinition,
  type sendUnaryData,
  status,
} from '@grpc/grpc-js';
import { GrpcTypes } from '@mysten/sui/grpc';
import { MINUTE } from '@shadowright/core';
import type { Chain } from '../chain/chain.ts';
import { CHAIN_IDENTIFIER, checkpointAt } from '../chain/checkpoints.ts';
import type { Faults } from '../gateway/faults.ts';
import { Feed, type Streamed, traffic, transactionsAt } from './feed.ts';

const TICK_MS = 20;
/** After a longer jump of the clock, subscribers get a gap. */
const LONGEST_BACKLOG = 120;
const FIELDS = {
  sender: 'transactions.transaction.sender',
  objects: 'transactions.effects.changed_objects.object_id',
};
/** Every checkpoint begins with a transaction of the system's own. */
const PROLOGUE: Streamed = { sender: `0x${'0'.repeat(64)}`, objects: [] };

type Mask = { paths: string[] } | undefined;
type Subscription = ServerWritableStream<
  GrpcTypes.SubscribeCheckpointsRequest,
  GrpcTypes.SubscribeCheckpointsResponse
>;

export interface NodeOptions {
  chain: Chain;
  /** What a test may change while the node runs. */
  conditions: { faults: Faults; otherTransactionsPerSecond: number; onSubscribe?: (paths: string[]) => void };
  /** Charges a minute of the stream to a key, or says why not. Without a key the node is a public one, and free. */
  chargeMinute(key: string): string | undefined;
}

/** Serves `SubscribeCheckpoints`, `GetCheckpoint` and `GetServiceInfo` over native gRPC, with Sui's own messages. */
export async function startNode(
  address: string,
  { chain, conditions, chargeMinute }: NodeOptions,
): Promise<{ port: number; stop(): void }> {
  const subscriptions = new Map<Subscription, { paidUntil: number }>();
  let ticker: NodeJS.Timeout | undefined;

  const view = (checkpoint: number, transactions: Streamed[], mask: Mask): GrpcTypes.Checkpoint =>
    checkpointView(
      checkpoint,
      [PROLOGUE, ...transactions, ...traffic(checkpoint, conditions.otherTransactionsPerSecond)],
      mask,
    );

  /** Without `details`, the subscriber is not told, and hears nothing more. */
  function leave(call: Subscription, details?: string): void {
    subscriptions.delete(call);
    if (details) call.emit('error', { code: status.UNAVAILABLE, details });
    if (subscriptions.size > 0) return;
    clearInterval(ticker);
    ticker = undefined;
  }

  function send(
    call: Subscription,
    account: { paidUntil: number },
    checkpoint: number,
    transactions: Streamed[],
  ): void {
    const { faults } = conditions;
    const [key] = call.metadata.get('x-api-key');
    const isDue = key !== undefined && chain.clock.now() >= account.paidUntil;
    if (isDue) account.paidUntil = chain.clock.now() + MINUTE;
    const refusal = isDue ? chargeMinute(key.toString()) : undefined;
    if (refusal) leave(call, refusal);
    else if (faults.strikes('streamDrop')) leave(call, 'The stream was reset');
    else if (faults.strikes('streamStall')) leave(call);
    else if (!faults.strikes('streamGap')) {
      const told = transactions.filter(() => !faults.strikes('streamOmission'));
      call.write({ cursor: BigInt(checkpoint), checkpoint: view(checkpoint, told, call.request.readMask) });
    }
  }

  function startTicking(): NodeJS.Timeout {
    const feed = new Feed(chain);
    let ticked = checkpointAt(chain.clock.now());
    return setInterval(() => {
      const due = checkpointAt(chain.clock.now());
      if (due === ticked) return;
      ticked = due;
      for (const [checkpoint, transactions] of feed.advance(LONGEST_BACKLOG)) {
        for (const [call, account] of subscriptions) send(call, account, checkpoint, transactions);
      }
    }, TICK_MS).unref();
  }

  const server = new Server();
  server.addService(definitionOf(GrpcTypes.SubscriptionService), {
    subscribeCheckpoints(call: Subscription) {
      conditions.onSubscribe?.(call.request.readMask?.paths ?? []);
      subscriptions.set(call, { paidUntil: 0 });
      call.on('cancelled', () => leave(call));
      ticker ??= startTicking();
    },
  });
  server.addService(definitionOf(GrpcTypes.LedgerService), {
    getServiceInfo: (_: unknown, reply: sendUnaryData<GrpcTypes.GetServiceInfoResponse>) =>
      reply(null, { chainId: CHAIN_IDENTIFIER }),
    getCheckpoint(
      { request }: ServerUnaryCall<GrpcTypes.GetCheckpointRequest, unknown>,
      reply: sendUnaryData<GrpcTypes.GetCheckpointResponse>,
    ) {
      const { checkpointId: id, readMask } = request;
      const checkpoint = id.oneofKind === 'sequenceNumber' ? Number(id.sequenceNumber) : chain.head();
      if (checkpoint > chain.head())
        return reply({ code: status.NOT_FOUND, details: `Checkpoint ${checkpoint} not found` });
      reply(null, { checkpoint: view(checkpoint, transactionsAt(chain, checkpoint), readMask) });
    },
  });

  const port = await promisify(server.bindAsync.bind(server))(address, ServerCredentials.createInsecure());
  return {
    port,
    stop() {
      clearInterval(ticker);
      server.forceShutdown();
    },
  };
}

/** Only the fields that the mask asks for, so that a client that names the wrong ones gets nothing. */
function checkpointView(checkpoint: number, transactions: Streamed[], mask: Mask): GrpcTypes.Checkpoint {
  const has = (field: string): boolean =>
    mask?.paths.some((path) => `${field}.`.startsWith(`${path}.`)) ?? false;
  const [hasSender, hasObjects] = [has(FIELDS.sender), has(FIELDS.objects)];
  return GrpcTypes.Checkpoint.create({
    sequenceNumber: has('sequence_number') ? BigInt(checkpoint) : undefined,
    transactions: (hasSender || hasObjects ? transactions : []).map(({ sender, objects }) => ({
      transaction: hasSender ? { sender } : undefined,
      effects: hasObjects ? { changedObjects: objects.map((objectId) => ({ objectId })) } : undefined,
    })),
  });
}

/** A method that has no handler answers UNIMPLEMENTED. */
function definitionOf({ typeName, methods }: typeof GrpcTypes.LedgerService): ServiceDefinition {
  return Object.fromEntries(
    methods.map(({ name, localName, serverStreaming, I, O }) => [
      localName,
      {
        path: `/${typeName}/${name}`,
        requestStream: false,
        responseStream: serverStreaming,
        requestSerialize: (message: object) => Buffer.from(I.toBinary(message)),
        requestDeserialize: (bytes: Buffer) => I.fromBinary(bytes),
        responseSerialize: (message: object) => Buffer.from(O.toBinary(message)),
        responseDeserialize: (bytes: Buffer) => O.fromBinary(bytes),
      },
    ]),
  );
}
