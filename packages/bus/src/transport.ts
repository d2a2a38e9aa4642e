/** One stream per kind of message. Facts are create-only and kept until purged; a note keeps its latest value. */
export interface Stream {
  kind: string;
  keeps: 'facts' | 'notes';
  /**
   * On NATS, each message is repeated under this kind once it is stored. A plain subscriber to the stream's own
   * subjects would also hear the writes that lost a race, such as a late `licensed` after `revoked`.
   */
  announcedAs?: string;
}

export interface Stored {
  /** Rises with each message in its stream. */
  position: number;
  key: string;
  body: string;
}

/** Resolves to a delay after which the message should come again, or to nothing when it is done with. */
export type Deliver = (message: Stored, attempt: number) => Promise<number | undefined>;

export interface ReadOptions {
  /** Start after this position. */
  after?: number | undefined;
  /** Only keys under this one, such as a wallet's. */
  under?: string | undefined;
  /** Wait for new messages until this aborts. Without it, reading stops at the present end. */
  followUntil?: AbortSignal | undefined;
  /** Leave every body empty. */
  withoutBodies?: boolean | undefined;
}

/** The keys that fall to this replica, of all that run one consumer. Keys with the same first part go together. */
export interface Share {
  has(key: string): boolean;
  /** Changes when a replica comes or goes. */
  readonly version: number;
}

/** Nobody answered, or not in time. Trying again may help. */
export class UnavailableError extends Error {
  override name = 'UnavailableError';
}

/** What NATS and the embedded database both provide. It carries text; `Bus` adds the types. */
export interface Transport {
  /** Creates the stream, or brings its settings up to this release's. */
  prepare(stream: Stream): Promise<void>;
  /** False if the key is taken. */
  create(stream: Stream, key: string, body: string): Promise<boolean>;
  put(stream: Stream, key: string, body: string): Promise<void>;
  /** Sees every write that was acknowledged, read or delivered. */
  get(stream: Stream, key: string): Promise<string | undefined>;
  read(stream: Stream, options: ReadOptions): AsyncIterable<Stored>;
  lastPosition(stream: Stream): Promise<number>;
  /** Deletes the messages with this key, or one under it, from every stream. Positions do not go back. */
  purge(key: string): Promise<void>;
  /** Shares the stream among all consumers of this name, at least once each. Resolves when drained after `signal`. */
  consume(
    stream: Stream,
    name: string,
    inFlight: number,
    deliver: Deliver,
    signal: AbortSignal,
  ): Promise<void>;
  shareOf(name: string): Share;
  /** How many messages this consumer has yet to finish. */
  backlog(stream: Stream, name: string): Promise<number>;
  request(name: string, body: string, timeoutMs: number): Promise<string>;
  respond(name: string, answer: (body: string) => Promise<string>, signal: AbortSignal): void;
  /** Waits until this process holds the lease. The result aborts when it is lost, or with `signal`. */
  acquire(name: string, signal: AbortSignal): Promise<AbortSignal>;
  /** Whether a write can be expected to succeed. */
  isReady(): boolean;
  close(): Promise<void>;
}
