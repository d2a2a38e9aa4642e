import { createInbox, type Msg, type MsgHdrs, type NatsConnection } from '@nats-io/transport-node';

const TIMEOUT_MS = 5000;
/** How long an acknowledgement waits for a write that leaves anyway. */
const LINGER_MS = 5;
const NO_RESPONDERS = 503;

interface Pending extends PromiseWithResolvers<Msg> {
  subject: string;
  timer: NodeJS.Timeout;
}

/**
 * Requests for the paths that every message takes. The client's own build a stack trace for each answer, and write to
 * the socket after each microtask, which together were a sixth of a service's time. These leave once a turn, in one write.
 */
export class Requests {
  readonly #connection: NatsConnection;
  readonly #inbox: string;
  readonly #pending = new Map<string, Pending>();
  #sends: (() => void)[] = [];
  #isFlushDue = false;
  #lingering: NodeJS.Timeout | undefined;
  #count = 0;

  constructor(connection: NatsConnection, inboxPrefix: string) {
    this.#connection = connection;
    this.#inbox = createInbox(inboxPrefix);
    connection.subscribe(`${this.#inbox}.*`, {
      callback: (error, reply) => {
        if (!error) this.#settle(reply.subject, isUnheard(reply) ? new Error('no responders') : reply);
      },
    });
    void connection.closed().then(() => this.fail(new Error('the connection is closed')));
  }

  request(subject: string, body: Uint8Array | string, headers?: MsgHdrs): Promise<Msg> {
    const reply = `${this.#inbox}.${this.#count++}`;
    const timer = setTimeout(() => this.#settle(reply, new Error('timeout')), TIMEOUT_MS);
    const pending = Object.assign(Promise.withResolvers<Msg>(), { subject, timer });
    this.#pending.set(reply, pending);
    this.#later(() => {
      try {
        this.#connection.publish(subject, body, { reply, headers });
      } catch (error) {
        this.#settle(reply, error as Error);
      }
    });
    return pending.promise;
  }

  /** For a message whose loss is made good by a redelivery. */
  send(subject: string, body: Uint8Array | string, headers?: MsgHdrs): void {
    this.#later(() => this.#publish(subject, body, headers));
  }

  /** As `send`, for a message that nobody waits for. */
  sendInPassing(subject: string, body: string): void {
    this.#sends.push(() => this.#publish(subject, body));
    this.#lingering ??= setTimeout(() => this.flush(), LINGER_MS);
  }

  flush(): void {
    clearTimeout(this.#lingering);
    [this.#isFlushDue, this.#lingering] = [false, undefined];
    for (const send of this.#sends.splice(0)) send();
  }

  /** Ends the requests that wait on `subject`, or all of them. */
  fail(error: Error, subject?: string): void {
    for (const [reply, pending] of this.#pending) {
      if (subject === undefined || pending.subject === subject) this.#settle(reply, error);
    }
  }

  /** Calls `send` together with the other sends of this turn of the event loop. */
  #later(send: () => void): void {
    this.#sends.push(send);
    if (!this.#isFlushDue) setImmediate(() => this.flush());
    this.#isFlushDue = true;
  }

  #publish(subject: string, body: Uint8Array | string, headers?: MsgHdrs): void {
    try {
      this.#connection.publish(subject, body, { headers });
    } catch {
      // The connection has closed.
    }
  }

  #settle(reply: string, outcome: Msg | Error): void {
    const pending = this.#pending.get(reply);
    if (!pending) return;
    this.#pending.delete(reply);
    clearTimeout(pending.timer);
    if (outcome instanceof Error) pending.reject(outcome);
    else pending.resolve(outcome);
  }
}

function isUnheard({ data, headers }: Msg): boolean {
  return data.length === 0 && headers?.code === NO_RESPONDERS;
}
