import {
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  StorageType,
  type StreamConfig,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { messageOf, type Network } from '@shadowright/core';
import pRetry from 'p-retry';
import { LeaderMark } from './leader-mark.ts';
import { LEASE_RETENTION_MS, LEASES } from './lease.ts';
import { streamName, subjectOf } from './nats-names.ts';
import { type Stream, UnavailableError } from './transport.ts';

/** A cluster leaves requests unanswered while it chooses a leader, as it does for each new stream. */
const ELECTION_RETRIES = 6;

export interface StreamsOptions {
  network: Network;
  replicas: number;
  isCluster: boolean;
}

/** Creates the streams, and knows how far each has come. */
export class NatsStreams {
  readonly #manager: JetStreamManager;
  readonly #options: StreamsOptions;
  readonly #prepared = new Map<string, Promise<void>>();

  constructor(manager: JetStreamManager, options: StreamsOptions) {
    this.#manager = manager;
    this.#options = options;
  }

  prepare(stream: Stream): Promise<void> {
    let prepared = this.#prepared.get(stream.kind);
    if (!prepared) {
      const retries = this.#options.isCluster ? ELECTION_RETRIES : 0;
      prepared = pRetry(() => this.#ensure(stream), { retries, minTimeout: 250 }).catch((cause) => {
        this.#prepared.delete(stream.kind);
        throw new UnavailableError(`NATS could not open ${stream.kind}: ${messageOf(cause)}`, { cause });
      });
      this.#prepared.set(stream.kind, prepared);
    }
    return prepared;
  }

  /** By the leader's word. */
  async lastPosition({ kind }: Stream): Promise<number> {
    const { state, cluster } = await this.#manager.streams.info(streamName(this.#options.network, kind));
    if (cluster && !cluster.leader) {
      throw new UnavailableError(`NATS is choosing a leader for ${kind}.`);
    }
    return state.last_seq;
  }

  /** A single node is its own leader, and needs none. */
  leaderMark(stream: Stream): LeaderMark | undefined {
    return this.#options.isCluster ? new LeaderMark(() => this.lastPosition(stream)) : undefined;
  }

  async #ensure(stream: Stream): Promise<void> {
    const { network, replicas } = this.#options;
    const all = subjectOf(network, stream.kind, '>');
    try {
      await this.lastPosition(stream);
    } catch (error) {
      if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
      await this.#manager.streams.add({
        name: streamName(network, stream.kind),
        subjects: [all],
        storage: StorageType.File,
        num_replicas: replicas,
        ...retentionOf(stream),
        ...(stream.announcedAs && {
          republish: { src: all, dest: subjectOf(network, stream.announcedAs, '>') },
        }),
      });
      // Another service may be creating it too, and then the answer comes before the stream has a leader.
      await this.lastPosition(stream);
    }
  }
}

function retentionOf(stream: Stream): Partial<StreamConfig> {
  if (stream.kind === LEASES.kind) return { max_age: nanos(LEASE_RETENTION_MS) };
  // Facts never expire, because a purged subject would accept a second create.
  return stream.keeps === 'facts' ? { deny_delete: true, deny_purge: true } : { max_msgs_per_subject: 1 };
}

export function hasCode(error: unknown, code: number): boolean {
  return error instanceof JetStreamApiError && error.code === code;
}
