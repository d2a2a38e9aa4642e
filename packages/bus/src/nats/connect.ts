import { jetstreamManager } from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { InputError, messageOf, type Network } from '@shadowright/core';
import type { Transport } from '../transport.ts';
import { inboxOf } from './names.ts';
import { NatsTransport } from './transport.ts';

export interface NatsOptions {
  /** One or more, separated by commas. */
  url: string;
  network: Network;
  user?: string | undefined;
  password?: string | undefined;
  replicas?: number | undefined;
}

export async function connectNats(options: NatsOptions): Promise<Transport> {
  const connection = await openConnection(options);
  return new NatsTransport(connection, await jetstreamManager(connection, { checkAPI: false }), options);
}

export async function openConnection(options: NatsOptions): Promise<NatsConnection> {
  const servers = options.url.split(',').map((server) => server.trim());
  const first = URL.parse(servers[0] ?? '');
  const user = options.user ?? (decodeURIComponent(first?.username ?? '') || undefined);
  const pass = options.password ?? (decodeURIComponent(first?.password ?? '') || undefined);
  const hosts = servers.map((server) => server.replace(/\/\/.*@/, '//'));
  return connect({
    servers: hosts,
    user,
    pass,
    // Each user may subscribe to its own replies only, or the predictor could overhear the judge's look-ups.
    inboxPrefix: user ? inboxOf(user) : '_INBOX',
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    noAsyncTraces: true,
  }).catch((cause) => {
    throw new InputError(
      `Cannot connect to NATS at ${hosts.join(', ')}: ${messageOf(cause)}. Check NATS_URL.`,
    );
  });
}
