import { jetstreamManager } from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { InputError, messageOf } from '@shadowright/core';
import type { Transport } from '../transport.ts';
import { credentialsOf, inboxPrefixOf, type NatsOptions } from './options.ts';
import { NatsTransport } from './transport.ts';

export async function connectNats(options: NatsOptions): Promise<Transport> {
  const connection = await openConnection(options);
  return new NatsTransport(connection, await jetstreamManager(connection, { checkAPI: false }), options);
}

export async function openConnection(options: NatsOptions): Promise<NatsConnection> {
  const hosts = options.url.split(',').map((server) => server.trim().replace(/\/\/.*@/, '//'));
  return connect({
    servers: hosts,
    ...credentialsOf(options),
    inboxPrefix: inboxPrefixOf(options),
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    noAsyncTraces: true,
  }).catch((cause) => {
    throw new InputError(
      `Cannot connect to NATS at ${hosts.join(', ')}: ${messageOf(cause)}. Check NATS_URL.`,
    );
  });
}
