import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, messageOf, type Network, networkOf } from '@shadowright/core';
import type { Credits, ServiceContext } from '@shadowright/shared';
import { quote } from '../gateway/http.ts';
import type { Settings } from '../settings.ts';
import type { Charge } from '../source/purposes.ts';
import type { CheckpointSummary, StreamSubscriber } from '../source/source.ts';
import type { StreamEndpoint } from './endpoint.ts';
import type { GrpcNode } from './grpc-node.ts';
import { StreamAudit } from './stream-audit.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;
/** About 25 seconds of mainnet. A longer gap is left to a round of polls. */
const LONGEST_FILL = 100;
const POLLING = 'Wallets are polled instead.';

export type StreamStatus = NonNullable<Credits['stream']>;

export interface ListenerOptions extends Pick<ServiceContext, 'clock' | 'log'> {
  network: Network;
  settings: Settings;
  /** A string says why there is none. */
  endpoint: StreamEndpoint | string;
  subscriber: StreamSubscriber;
  charge: Charge;
}

/** Listens to the chain's checkpoints for as long as it runs, and tells the subscriber when it can be relied on. */
export class StreamListener {
  readonly audit: StreamAudit;
  readonly #options: ListenerOptions;
  #status: StreamStatus = { state: 'down', detail: 'The stream is connecting.' };
  /** The last checkpoint heard, and whether objects were asked for. Undefined once the stream is down. */
  #last: { checkpoint: number; withObjects: boolean } | undefined;
  #paidUntil = 0;

  constructor(options: ListenerOptions) {
    this.#options = options;
    this.audit = new StreamAudit(options.clock, options.settings.STREAM_STALL_MS);
  }

  get status(): StreamStatus {
    return this.#status;
  }

  async run(signal: AbortSignal): Promise<void> {
    const { endpoint } = this.#options;
    if (typeof endpoint === 'string') return this.#become('off', `${endpoint} ${POLLING}`);
    for (let failures = 0; !signal.aborted; ) {
      const before = this.#last;
      const problem = await this.#listen(endpoint, signal).catch(messageOf);
      // A stream that drops and comes straight back never counts as down, since its gap is filled.
      failures = this.#last === before ? failures + 1 : 0;
      if (failures > 0 && !signal.aborted) {
        this.#last = undefined;
        this.#become(
          'down',
          `The stream at ${endpoint.host} is down (${quote(endpoint, problem)}). ${POLLING}`,
        );
      }
      await sleep(Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS), undefined, { signal }).catch(
        () => {},
      );
    }
  }

  /** One subscription. It ends with the reason why. */
  async #listen(endpoint: StreamEndpoint, signal: AbortSignal): Promise<string> {
    const { network, settings, subscriber } = this.#options;
    // gRPC takes a while to load, which commands that never listen should not wait for.
    const { GrpcNode } = await import('./grpc-node.ts');
    signal.throwIfAborted();
    const ended = new AbortController();
    const until = AbortSignal.any([signal, ended.signal]);
    setMaxListeners(0, until);
    const stall = setTimeout(() => ended.abort(), settings.STREAM_STALL_MS);
    try {
      await this.#pay(endpoint);
      const withObjects = subscriber.needsObjects();
      const node = new GrpcNode(endpoint, withObjects, until);
      if (!this.#last && networkOf(await node.chainIdentifier()) !== network)
        return `it does not serve ${network}`;
      for await (const summary of node.subscribe()) {
        if (summary.checkpoint <= (this.#last?.checkpoint ?? -1)) continue;
        stall.refresh();
        await this.#pay(endpoint);
        await this.#hear(summary, withObjects, endpoint, node);
        if (subscriber.needsObjects() !== withObjects) return 'it needs another read mask';
      }
      return 'the node ended it';
    } catch (error) {
      if (ended.signal.aborted) return 'it has stalled';
      throw error;
    } finally {
      clearTimeout(stall);
      ended.abort();
    }
  }

  async #hear(
    summary: CheckpointSummary,
    withObjects: boolean,
    endpoint: StreamEndpoint,
    node: GrpcNode,
  ): Promise<void> {
    const { subscriber } = this.#options;
    const tell = (heard: CheckpointSummary): void =>
      this.audit.named(subscriber.onCheckpoint(heard), heard.checkpoint);
    tell(summary);
    const missed = await this.#fetchGap(summary.checkpoint, endpoint, node);
    missed?.forEach(tell);
    // Until objects were asked for, a spend from an allowance went unheard.
    const isUnbroken = missed !== undefined && (this.#last?.withObjects || !withObjects);
    this.#last = { checkpoint: summary.checkpoint, withObjects };

    if (this.audit.isFailing) {
      this.#become('down', `The stream at ${endpoint.host} has left out transactions. ${POLLING}`);
    } else if (!isUnbroken || this.#status.state !== 'live') {
      this.audit.startAt(summary.checkpoint);
      subscriber.onStart();
      this.#become('live', `The stream at ${endpoint.host} names each wallet as it acts.`);
    }
  }

  /** The checkpoints between the last one heard and this one, if they can be had. */
  async #fetchGap(
    checkpoint: number,
    { key }: StreamEndpoint,
    node: GrpcNode,
  ): Promise<CheckpointSummary[] | undefined> {
    if (!this.#last) return undefined;
    const first = this.#last.checkpoint + 1;
    const length = checkpoint - first;
    // With a key each look-up would be charged, at a price that is not published.
    if (length > (key ? 0 : LONGEST_FILL)) return undefined;
    return Promise.all(Array.from({ length }, (_, index) => node.checkpoint(first + index))).catch(
      () => undefined,
    );
  }

  /** Each minute is counted before it is listened to. */
  async #pay({ creditsPerMinute }: StreamEndpoint): Promise<void> {
    const { clock, charge } = this.#options;
    if (creditsPerMinute === 0 || clock.now() < this.#paidUntil) return;
    await charge({ purpose: 'stream' }, creditsPerMinute);
    this.#paidUntil = clock.now() + MINUTE;
  }

  #become(state: StreamStatus['state'], detail: string): void {
    const { log, subscriber } = this.#options;
    if (detail === this.#status.detail) return;
    if (this.#status.state === 'live') subscriber.onStop();
    log[state === 'down' ? 'warn' : 'info'](detail);
    this.#status = { state, detail };
  }
}
