import { isDeepStrictEqual } from 'node:util';
import {
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  StorageType,
  type StreamConfig,
  type StreamInfo,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { messageOf, type Network } from '@shadowright/core';
import pRetry from 'p-retry';
import { type Stream, UnavailableError } from '../transport.ts';
import { LeaderPosition } from './leader-position.ts';
import { LEASE_RETENTION_MS, LEASES } from './lease.ts';
import { streamName, subjectOf } from './names.ts';

/** A cluster leaves requests unanswered while it chooses a leader, as it does for each new stream. */
const ELECTION_RETRIES = 6;

export interface StreamsOptions {
  network: Network;
  replicas: number;
  isCluster: boolean;
}

/** Creates, updates and purges the streams, and knows the last position of each. */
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

  async lastPosition(stream: Stream): Promise<number> {
    return (await this.#askLeader(stream)).state.last_seq;
  }

  async purge(key: string): Promise<void> {
    const { network } = this.#options;
    const streams = await Array.fromAsync(this.#manager.streams.list(subjectOf(network, '*', '>')));
    if (streams.some(({ config }) => config.deny_purge)) {
      throw new UnavailableError(
        'The streams of an earlier release cannot be purged. Stop the services, and run "shadowright streams" once.',
      );
    }
    for (const { config } of streams) {
      const subject = `${config.subjects[0]?.slice(0, -1)}${key}`;
      for (const filter of [subject, `${subject}.>`])
        await this.#manager.streams.purge(config.name, { filter });
    }
  }

  /** A single node is its own leader, and needs none. */
  leaderPosition(stream: Stream): LeaderPosition | undefined {
    return this.#options.isCluster ? new LeaderPosition(() => this.lastPosition(stream)) : undefined;
  }

  /** Only a stream's leader answers this, unless the stream has none. */
  async #askLeader({ kind }: Stream): Promise<StreamInfo> {
    const info = await this.#manager.streams.info(streamName(this.#options.network, kind));
    if (info.cluster && !info.cluster.leader)
      throw new UnavailableError(`NATS is choosing a leader for ${kind}.`);
    return info;
  }

  async #ensure(stream: Stream): Promise<void> {
    const { network, replicas } = this.#options;
    const name = streamName(network, stream.kind);
    const wanted = settingsOf(stream, network);
    try {
      const { config } = await this.#askLeader(stream);
      if (!isDeepStrictEqual({ ...config, ...wanted }, config))
        await this.#manager.streams.update(name, wanted);
    } catch (error) {
      if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
      await this.#manager.streams.add({ name, storage: StorageType.File, num_replicas: replicas, ...wanted });
      // Another service may be creating it too, and then the answer comes before the stream has a leader.
      await this.#askLeader(stream);
    }
  }
}

/** What a release decides about a stream. Whatever else an operator has set, such as its replicas, is left alone. */
function settingsOf(stream: Stream, network: Network): Partial<StreamConfig> {
  const all = subjectOf(network, stream.kind, '>');
  const republish = stream.announcedAs && { src: all, dest: subjectOf(network, stream.announcedAs, '>') };
  return { subjects: [all], ...retentionOf(stream), ...(republish && { republish }) };
}

function retentionOf(stream: Stream): Partial<StreamConfig> {
  if (stream.kind === LEASES.kind) return { max_age: nanos(LEASE_RETENTION_MS) };
  // Facts never expire, because their subjects would then accept a second create.
  return stream.keeps === 'facts' ? { max_age: 0, deny_delete: true } : { max_msgs_per_subject: 1 };
}

export function hasCode(error: unknown, code: number): boolean {
  return error instanceof JetStreamApiError && error.code === code;
}
