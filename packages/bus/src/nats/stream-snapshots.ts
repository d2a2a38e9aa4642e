import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { JetStreamApiCodes, jetstreamManager, type StreamConfig, type StreamInfo } from '@nats-io/jetstream';
import { createInbox, type NatsConnection } from '@nats-io/transport-node';
import { type Stream, UnavailableError } from '../transport.ts';
import { openConnection } from './connect.ts';
import { streamName } from './names.ts';
import { inboxPrefixOf, type NatsOptions } from './options.ts';
import { hasCode } from './streams.ts';

const CHUNK_BYTES = 128 * 1024;
const ANSWER_MS = 30_000;
/** After the last chunk, the server rebuilds the whole stream before it answers. */
const REBUILD_MS = 30 * 60_000;

type Description = Pick<StreamInfo, 'config' | 'state'>;

/** Whole streams to and from files, through NATS's snapshots. They keep every message's position. */
export class StreamSnapshots implements AsyncDisposable {
  readonly #connection: NatsConnection;
  readonly #options: NatsOptions;

  private constructor(connection: NatsConnection, options: NatsOptions) {
    this.#connection = connection;
    this.#options = options;
  }

  static async connect(options: NatsOptions): Promise<StreamSnapshots> {
    return new StreamSnapshots(await openConnection(options), options);
  }

  /** Undefined if there is no such stream. */
  async describe(stream: Stream): Promise<Description | undefined> {
    const { streams } = await jetstreamManager(this.#connection, { checkAPI: false });
    return streams.info(this.#name(stream)).catch((error) => {
      if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
      return undefined;
    });
  }

  /** Writes `<kind>.snapshot`, and then `<kind>.json`, which is there only if the snapshot is whole. */
  async save(stream: Stream, folder: string, { withConsumers = false } = {}): Promise<void> {
    const chunks = this.#connection.subscribe(createInbox(inboxPrefixOf(this.#options)), {
      timeout: ANSWER_MS,
    });
    const { config, state } = await this.#call<Description>(`$JS.API.STREAM.SNAPSHOT.${this.#name(stream)}`, {
      deliver_subject: chunks.getSubject(),
      chunk_size: CHUNK_BYTES,
      no_consumers: !withConsumers,
    });
    async function* content(): AsyncGenerator<Uint8Array> {
      using silence = setTimeout(() => chunks.unsubscribe(), ANSWER_MS);
      for await (const chunk of chunks) {
        silence.refresh();
        if (chunk.data.length > 0) yield chunk.data;
        else if ((chunk.headers?.code ?? 0) < 300) return;
        else break;
        chunk.respond();
      }
      throw new UnavailableError(`NATS broke off the snapshot of ${stream.kind}.`);
    }
    const files = filesOf(stream, folder);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await pipeline(content, createWriteStream(files.snapshot, { flush: true }));
    await writeFile(`${files.description}.part`, JSON.stringify({ config, state }), { flush: true });
    await rename(`${files.description}.part`, files.description);
  }

  async delete(stream: Stream): Promise<void> {
    await this.#call(`$JS.API.STREAM.DELETE.${this.#name(stream)}`);
  }

  isSaved(stream: Stream, folder: string): boolean {
    return existsSync(filesOf(stream, folder).description);
  }

  /** Creates a stream from its snapshot. There must be none of its name. */
  async restore(stream: Stream, folder: string): Promise<void> {
    const files = filesOf(stream, folder);
    const { config, state } = JSON.parse(await readFile(files.description, 'utf8')) as Description;
    const changes: Partial<StreamConfig> = {
      sealed: false,
      deny_purge: false,
      num_replicas: Math.max(config.num_replicas, this.#options.replicas ?? 1),
    };
    const { deliver_subject: subject } = await this.#call<{ deliver_subject: string }>(
      `$JS.API.STREAM.RESTORE.${this.#name(stream)}`,
      { config: { ...config, ...changes }, state },
    );
    for await (const chunk of createReadStream(files.snapshot, { highWaterMark: CHUNK_BYTES })) {
      const reply = await this.#connection.request(subject, chunk, { timeout: ANSWER_MS });
      if (reply.data.length > 0) throw new UnavailableError(`NATS refused ${stream.kind}: ${reply.string()}`);
    }
    await this.#call(subject, undefined, REBUILD_MS);
  }

  /**
   * Lets a stream be purged that was created to deny it. NATS cannot lift that in place, so the stream is sealed against
   * writes, saved in `folder`, deleted and restored. After a crash, calling this again goes on from the saved copy.
   */
  async allowPurge(stream: Stream, folder: string): Promise<boolean> {
    const present = await this.describe(stream);
    const name = this.#name(stream);
    if (present?.config.deny_purge) {
      await this.#call(`$JS.API.STREAM.UPDATE.${name}`, { ...present.config, sealed: true });
      await this.save(stream, folder, { withConsumers: true });
      await this.delete(stream);
    }
    if (!this.isSaved(stream, folder)) return false;
    const files = filesOf(stream, folder);
    const saved = JSON.parse(await readFile(files.description, 'utf8')) as Description;
    const anew = await this.describe(stream);
    if (!anew) await this.restore(stream, folder);
    else if (saved.state.messages > 0 && anew.state.first_ts !== saved.state.first_ts) {
      throw new UnavailableError(
        `${name} was created anew during its upgrade. Stop the services, delete that stream, and run this again.`,
      );
    }
    for (const file of [files.description, files.snapshot]) await rm(file);
    return true;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#connection.close();
  }

  async #call<Answer>(subject: string, body?: object, timeout = ANSWER_MS): Promise<Answer> {
    const reply = await this.#connection.request(subject, JSON.stringify(body), { timeout });
    const answer = reply.json<Answer & { error?: { description: string } }>();
    if (answer.error) throw new UnavailableError(`NATS refused ${subject}: ${answer.error.description}.`);
    return answer;
  }

  #name({ kind }: Stream): string {
    return streamName(this.#options.network, kind);
  }
}

function filesOf({ kind }: Stream, folder: string): { snapshot: string; description: string } {
  return { snapshot: join(folder, `${kind}.snapshot`), description: join(folder, `${kind}.json`) };
}
