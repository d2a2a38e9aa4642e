import { inboxOf, replicasSubject, streamName, subjectOf } from '@shadowright/bus/nats-names';
import { type Network, networkSchema } from '@shadowright/core';
import type { AccessTable, Rights } from './table.ts';

const TO_PURGE = ['$JS.API.STREAM.LIST', '$JS.API.STREAM.PURGE.*'];

export interface Permissions {
  publish: string[];
  subscribe: string[];
}

/** The NATS subjects that a service needs for its rights, on every network. */
export function permissionsOf(user: string, rights: Rights, table: AccessTable): Permissions {
  const askers = Object.entries(table.services).filter(([, { asks }]) =>
    asks.some((question) => rights.answers.includes(question)),
  );
  const amongReplicas = networkSchema.options.map((network) => replicasSubject(network, `${user}->`));
  const publish = networkSchema.options.flatMap((network) => [
    ...rights.reads.flatMap((scope) => toRead(network, scope)),
    ...rights.writes.flatMap((scope) => toWrite(network, scope)),
    ...rights.asks.map((question) => subjectOf(network, 'ask', question)),
  ]);
  const subscribe = networkSchema.options.flatMap((network) =>
    rights.answers.map((question) => subjectOf(network, 'ask', question)),
  );
  return {
    publish: [
      ...new Set(publish),
      ...amongReplicas,
      ...(rights.purges ? TO_PURGE : []),
      ...askers.map(([asker]) => `${inboxOf(asker)}.>`),
    ],
    subscribe: [...subscribe, ...amongReplicas, `${inboxOf(user)}.>`],
  };
}

function locate(network: Network, scope: string): { stream: string; subject: string; isWhole: boolean } {
  const [kind = '', ...key] = scope.split('.');
  const subject = subjectOf(network, kind, [...key, '>'].join('.'));
  return { stream: streamName(network, kind), subject, isWhole: key.length === 0 };
}

function toWrite(network: Network, scope: string): string[] {
  const { stream, subject } = locate(network, scope);
  return [`$JS.API.STREAM.INFO.${stream}`, subject];
}

/** A look-up names its key in its body, where no permission reaches. So only a whole kind can be looked up. */
function toRead(network: Network, scope: string): string[] {
  const { stream, subject, isWhole } = locate(network, scope);
  return [
    `$JS.API.STREAM.INFO.${stream}`,
    ...(isWhole
      ? [`$JS.API.STREAM.MSG.GET.${stream}`, `$JS.API.CONSUMER.CREATE.${stream}.>`]
      : [`$JS.API.CONSUMER.CREATE.${stream}.*.${subject}`]),
    ...['INFO', 'MSG.NEXT'].map((call) => `$JS.API.CONSUMER.${call}.${stream}.*`),
    `$JS.ACK.${stream}.>`,
    // NATS's second form of acknowledgement puts a domain and an account before the stream.
    `$JS.ACK.*.*.${stream}.>`,
  ];
}
