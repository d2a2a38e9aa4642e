import { connect } from '@nats-io/transport-node';
import { subjectOf } from '@shadowright/bus/nats-names';
import { InputError, messageOf, parseAddress } from '@shadowright/core';
import { readProcessSettings, readTextFile } from '@shadowright/shared/settings';
import { environment } from '../environment.ts';
import { print } from '../terminal.ts';

/** Prints permit events from a plain NATS subscription, one CloudEvent to a line. */
export async function subscribe(wallet: string | undefined): Promise<void> {
  const subject = subjectOf('*', 'permit', wallet === undefined ? '>' : `${parseAddress(wallet)}.>`);
  const { NATS_URL, NATS_USER: user, NATS_PASSWORD_FILE } = readProcessSettings(environment());
  if (!NATS_URL) throw new InputError('"subscribe" needs NATS_URL. Without NATS, use "events".');
  const pass = NATS_PASSWORD_FILE && readTextFile(NATS_PASSWORD_FILE).trim();
  const servers = NATS_URL.split(/\s*,\s*/);
  const connection = await connect({ servers, user, pass, maxReconnectAttempts: -1 }).catch((error) => {
    throw new InputError(`Cannot connect to NATS: ${messageOf(error)}. Check NATS_URL.`);
  });
  const messages = connection.subscribe(subject);
  await connection.flush();
  process.stderr.write(`Subscribed to ${subject}\n`);
  for await (const message of messages) print(message.string());
  throw (await connection.closed()) ?? new Error('NATS closed the connection.');
}
